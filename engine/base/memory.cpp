#include "engine/base/memory.h"

#include <malloc.h>
#include <memory>
#include <sys/mman.h>

namespace fenceline {

void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

void preferLargePages(void* block, std::size_t bytes) {
    constexpr std::size_t largePage = 2 << 20;
    if (std::align(largePage, largePage, block, bytes) != nullptr)
        madvise(block, bytes / largePage * largePage, MADV_HUGEPAGE);
}

} // namespace fenceline
