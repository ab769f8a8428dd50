#pragma once

namespace vpfx {

/// The render worker's `main`.
int serveRenders();

} // namespace vpfx
