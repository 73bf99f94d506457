#include "engine/base/parallel.h"

#include "engine/base/stop.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

// ThreadSanitizer cannot see into the system's oneTBB, so it is told of the order that a parallel loop gives.
#ifdef FENCELINE_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#define HAPPENS_BEFORE(token) __tsan_release(&(token))
#define HAPPENS_AFTER(token) __tsan_acquire(&(token))
#else
#define HAPPENS_BEFORE(token) static_cast<void>(token)
#define HAPPENS_AFTER(token) static_cast<void>(token)
#endif

namespace fenceline {
namespace {

/// A loop that is stopped gives the same order.
template <typename Action>
class AtExit {
public:
    explicit AtExit(Action action) : action_(action) {}
    ~AtExit() { action_(); }
    AtExit(const AtExit&) = delete;
    AtExit& operator=(const AtExit&) = delete;

private:
    Action action_;
};

} // namespace

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
    stopIfAsked();
    if (count == 1)
        return body(0);
    const std::stop_token* stop = StopScope::current();
    char start = 0;
    char end = 0;
    // Otherwise an exception in an outer loop would cancel this one, and it would return half done.
    tbb::task_group_context alone(tbb::task_group_context::isolated);
    HAPPENS_BEFORE(start);
    const AtExit joined{[&] { HAPPENS_AFTER(end); }};
    tbb::parallel_for(
        std::size_t{0}, count,
        [&](std::size_t index) {
            HAPPENS_AFTER(start);
            const AtExit done{[&] { HAPPENS_BEFORE(end); }};
            const StopScope scope(stop);
            stopIfAsked();
            body(index);
        },
        alone);
}

void parallelStretches(std::size_t count, std::size_t stretch,
                       const std::function<void(std::size_t, std::size_t)>& body) {
    parallelFor((count + stretch - 1) / stretch,
                [&](std::size_t index) { body(index * stretch, std::min(count, (index + 1) * stretch)); });
}

void together(const std::function<void()>& one, const std::function<void()>& other) {
    parallelFor(2, [&](std::size_t index) { index == 0 ? one() : other(); });
}

std::shared_ptr<void> limitThreads(std::size_t threads) {
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

} // namespace fenceline
