#pragma once

#include "engine/geometry/viewport.h"

namespace fenceline {

/// The region's shadow is every place on the plot that some point of the region has. It lies within the
/// constraints that the viewport shows, and within the walls returned here, which are on the axes' own
/// values. It is traced up to far beyond the viewport. Past a few hundred walls it is left a little too
/// large.
std::vector<Boundary> shadowWalls(std::span<const Constraint> constraints, std::span<const Extent> extents,
                                  const Viewport& viewport);

} // namespace fenceline
