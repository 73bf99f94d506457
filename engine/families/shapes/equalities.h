#pragma once

#include "engine/judge/shapes/relations.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// The straight forms that are constant, exactly or within the rounding of the cells, in all but a few rows.
/// Each is as short as it can be, and exact and cheap ones come first.
std::vector<ShapeCandidate> proposeEqualities(const Evidence& evidence, const Relations& relations);

} // namespace fenceline
