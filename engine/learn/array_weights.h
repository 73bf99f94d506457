#pragma once

#include "engine/judge/arrays/array_candidate.h"

// Rules over arrays that come from running the learner of shapes on their cells.

namespace fenceline {

/// Sums with a weight for each cell of a line, where the solutions spread less than the others do.
std::vector<Template> weightedSums(const Solutions& solutions, std::span<const Block> others);

/// Sums of some cells that never change, such as the flows through a node.
std::vector<ArrayCandidate> equalities(const Solutions& solutions);

} // namespace fenceline
