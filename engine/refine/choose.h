#pragma once

#include "engine/refine/region.h"

namespace fenceline {

/// Adds the most profitable candidate, for as long as one is worth a trial. Returns how many it added.
std::size_t admit(std::vector<Plane> candidates, Region& region, Random& random);

/// Centres every plane but the ranges, and drops those that no longer pay.
void polish(Region& region, const Frame& frame);

/// Drops the planes that pay only on the belief that rows are as dense at their edge as anywhere.
void dropThinEdges(Region& region);

} // namespace fenceline
