#pragma once

#include "engine/judge/arrays/solutions.h"

namespace fenceline {

struct Gait {
    std::uint64_t seed = 0;
    bool isLocal = false; ///< No step swaps whole lines or values, which most rules allow by their symmetry.
};

/// What could otherwise occur: solutions that were changed at random, step by step, within these rules. A
/// step changes a cell to another solution's, swaps or shifts between cells, or swaps two rows, columns or
/// values.
std::vector<Block> wander(const Solutions& solutions, std::span<const SharedRule> rules, Gait gait = {});

} // namespace fenceline
