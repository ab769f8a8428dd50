#pragma once

namespace vpfx {

/// A loop that does not end can hang a GPU, and the screen with it. On the processor it costs only a worker.
enum class DeviceKind { Processor, Gpu };

} // namespace vpfx
