#pragma once

#include "engine/data/points.h"
#include "engine/geometry/scatter.h"

// How well learned constraints match the region that the rows were drawn from.

namespace fenceline {

/// Shared volume over joint volume, by sampling. What is learned counts as far as one span beyond the rows.
/// NaN if every row has a blank.
double overlapWith(const Membership& truth, const Membership& learned, const Points& points);

struct EdgeTally {
    std::size_t found = 0;
    std::size_t all = 0; ///< The true bounds that rows come near.
};

/// An edge is found by a bound within about ten degrees, and a quarter of the rows' deviation, of it.
EdgeTally edgesFound(std::span<const Constraint> truth, std::span<const Constraint> learned,
                     const Points& points);

/// From each learned bound to the true one that is most like it.
double meanDegreesOff(std::span<const Constraint> truth, std::span<const Constraint> learned,
                      const Points& points);

} // namespace fenceline
