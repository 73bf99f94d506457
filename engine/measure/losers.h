#pragma once

#include <functional>

namespace fenceline {

/// Drops the least profitable of so many, for as long as one is at a loss. Twins both seem idle until one has
/// gone. A profit must only rise as others go, and is first asked for on several threads.
void dropWhileAtLoss(std::size_t count, const std::function<double(std::size_t)>& profitOf,
                     const std::function<void(std::size_t)>& drop);

} // namespace fenceline
