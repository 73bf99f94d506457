#pragma once

#include "engine/arrays/solutions.h"

namespace fenceline {

/// What could otherwise occur: solutions that were changed at random, step by step, within these rules. A
/// step changes a cell to another solution's, swaps or shifts between cells, or swaps two rows, columns or
/// values.
std::vector<Block> wander(const Solutions& solutions, std::span<const SharedRule> rules,
                          std::uint64_t seed = 0);

} // namespace fenceline
