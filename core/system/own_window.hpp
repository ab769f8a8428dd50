#pragma once

namespace vpfx {

/// Whether the program is alone in a console that someone can see and type into, which closes when it ends. Windows
/// makes one when the program is double-clicked, or a file is dropped on it.
bool isAloneInWindow();

} // namespace vpfx
