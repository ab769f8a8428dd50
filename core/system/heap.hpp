#pragma once

namespace vpfx {

/// Grows the heap ahead of glslang's tables, in pages of 2 MB, so that filling it takes a few page faults instead of
/// thousands. It does nothing without glibc.
void growHeapInHugePages();

} // namespace vpfx
