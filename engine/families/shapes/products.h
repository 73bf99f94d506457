#pragma once

#include "engine/judge/shapes/relations.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Equalities of the form a*b = k*c or a^2 = k*c, as far as the options allow those curves.
std::vector<ShapeCandidate> proposeProducts(const Evidence& evidence, const Relations& relations,
                                            const Options& options);

} // namespace fenceline
