#pragma once

namespace vpfx {

/// Grows this thread's heap ahead of need, in pages of 2 MB, so that filling it takes a few page faults instead of
/// thousands. It does nothing without glibc.
void growHeapInHugePages();

} // namespace vpfx
