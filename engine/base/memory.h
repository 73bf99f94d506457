#pragma once

#include <cstddef>

namespace fenceline {

/// Learning makes and frees many matrices, which glibc would hand back to the system each time. A program
/// that calls this at its start keeps up to 64 MB for reuse, and a small run takes about a third less time.
void keepFreedMemory();

/// For a large block that is about to be filled, which otherwise takes a fault every 4 KiB.
void preferLargePages(void* block, std::size_t bytes);

} // namespace fenceline
