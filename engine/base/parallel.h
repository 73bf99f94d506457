#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace fenceline {

/// Calls body(0) to body(count - 1) on all cores. Each call writes only to its own slot, so that no result
/// depends on the number of threads. Throws Stopped: see StopScope.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

/// Calls body(first, end) for each stretch of this many of the items, likewise.
void parallelStretches(std::size_t count, std::size_t stretch,
                       const std::function<void(std::size_t, std::size_t)>& body);

/// Calls both, likewise.
void together(const std::function<void()>& one, const std::function<void()>& other);

/// Limits the engine to this many threads for as long as the returned handle lives.
[[nodiscard]] std::shared_ptr<void> limitThreads(std::size_t threads);

} // namespace fenceline
