#pragma once

#include "engine/judge/shapes/relations.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Nobody reads a tendency between more columns.
inline constexpr std::size_t longestEnvelope = 4;

/// Both sides of the combinations of two to four of these columns that vary far less than they would by
/// chance.
std::vector<ShapeCandidate> proposeEnvelopes(const Evidence& evidence, const Relations& relations,
                                             const Columns& columns);

} // namespace fenceline
