#include "engine/base/memory.h"

#include <malloc.h>

namespace fenceline {

void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

} // namespace fenceline
