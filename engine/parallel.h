#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace fenceline {

namespace detail {
void runInParallel(std::size_t count, void (*task)(void*, std::size_t), void* context);
}

/// Calls body(0) to body(count - 1) on all cores. Each call writes only to its own slot, so that no result
/// depends on the number of threads.
template <typename Body>
void parallelFor(std::size_t count, const Body& body) {
    // The counter repeats the ordering that oneTBB gives, in a form that ThreadSanitizer can see.
    struct Context {
        const Body& body;
        std::atomic<std::size_t> handovers;
    } context{body, 0};
    ++context.handovers;
    const auto task = [](void* erased, std::size_t index) {
        auto& shared = *static_cast<Context*>(erased);
        ++shared.handovers;
        shared.body(index);
        ++shared.handovers;
    };
    detail::runInParallel(count, task, &context);
    ++context.handovers;
}

/// Limits the engine to this many threads for as long as the returned handle lives.
[[nodiscard]] std::shared_ptr<void> limitThreads(std::size_t threads);

} // namespace fenceline
