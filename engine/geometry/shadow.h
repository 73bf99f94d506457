#pragma once

#include "engine/data/table.h"
#include "engine/geometry/clip.h"

namespace fenceline {

/// Every pair of values of two columns that some point of the region has, as a polygon in the user's units.
/// An open region is cut off far beyond the data.
Polygon shadow(std::span<const Constraint> constraints, std::span<const Extent> extents, std::size_t across,
               std::size_t up);

} // namespace fenceline
