#pragma once

#include "engine/geometry/optimise.h"

namespace fenceline {

/// Searches a region of any shape for a point where the goal is large, and proves nothing. A crowd starts on
/// the feasible rows, and is scattered again and again over the part that beats its own best quarter.
/// `scales` say which columns stay whole.
Solution climb(const Form& goal, std::span<const Constraint> constraints, const Points& points,
               std::span<const Extent> scales);

} // namespace fenceline
