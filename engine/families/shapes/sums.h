#pragma once

#include "engine/judge/shapes/relations.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Orderings such as low <= high, and sums and differences of a few columns with a bound that many rows lie
/// exactly on.
std::vector<ShapeCandidate> proposeSums(const Evidence& evidence, const Relations& relations);

} // namespace fenceline
