#include "core/system/heap.hpp"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace vpfx {

void growHeapInHugePages() {
#ifdef __GLIBC__
    constexpr int bytes = 24 << 20;
    constexpr std::uintptr_t page = 4096;
    // The block must come from the heap itself, and stay there once it is freed.
    mallopt(M_MMAP_THRESHOLD, bytes + (1 << 20));
    mallopt(M_TRIM_THRESHOLD, 2 * bytes);
    if (char* block = static_cast<char*>(std::malloc(bytes))) {
        madvise(block + (page - reinterpret_cast<std::uintptr_t>(block) % page), bytes - page, MADV_HUGEPAGE);
        std::free(block);
    }
#endif
}

} // namespace vpfx
