#pragma once

#include "engine/refine/region.h"

namespace fenceline {

/// Planes across the emptiest corners of the region, each centred and worth a trial.
std::vector<Plane> searchGaps(const Region& region, const Frame& frame, Random& random);

} // namespace fenceline
