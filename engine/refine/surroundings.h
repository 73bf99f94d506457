#pragma once

#include "engine/refine/row_set.h"

namespace fenceline {

/// Points spread evenly in and around a polytope, for measuring regions of any shape by counting.
///
/// The polytope is the cells' ranges and the straight ones of the sides, blown up to this many times its
/// volume. The points keep the cells' equalities.
Cells surroundings(const Cells& cells, std::span<const HalfSpace> sides, double blowUp, std::size_t count,
                   Random& random);

/// Enough that a ball in this many columns still holds a few thousand.
std::size_t surroundingsNeeded(std::size_t width);

using Mask = Eigen::Array<bool, Eigen::Dynamic, 1>;

/// Which of the points the side refuses.
Mask refusedBy(const HalfSpace& side, const Cells& points);
Cells pointsWhere(const Mask& mask, const Cells& points, std::size_t most = SIZE_MAX);
Cells firstOf(const Cells& cells, std::size_t most);

} // namespace fenceline
