#include "engine/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

namespace fenceline {

void detail::runInParallel(std::size_t count, void (*task)(void*, std::size_t), void* context) {
    if (count == 1)
        task(context, 0);
    else
        tbb::parallel_for(std::size_t{0}, count, [=](std::size_t index) { task(context, index); });
}

std::shared_ptr<void> limitThreads(std::size_t threads) {
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

} // namespace fenceline
