#pragma once

#include "engine/geometry/frame.h"
#include "engine/judge/shapes/evidence.h"
#include "engine/judge/shapes/shape_candidate.h"

// What could otherwise occur, as points. A rule is worth what it refuses of them.

namespace fenceline {

/// A column that an equality gives from others.
struct Dependent {
    std::size_t column = 0;
    Form form; ///< It is constant, and uses only free columns and dependent ones that come later.
    double value = 0;
};

/// Rows whose cells are drawn from each column apart: the table with no rule between its columns. They still
/// keep the equalities, so that no rule is credited with what those refuse.
PointSet shuffled(const Evidence& evidence, std::span<const Dependent> dependents);

/// Points spread evenly in and around the polytope of the rows' ranges and the straight ones of the sides,
/// blown up to about this many times its volume. The rows must have all of the frame's cells.
PointSet surroundings(const Frame& frame, const PointSet& rows, std::span<const HalfSpace> sides,
                      double blowUp, std::size_t count);

/// Enough of those that a ball in this many columns still holds a few thousand.
std::size_t pointsForCurves(std::size_t width);

/// What the rule gains in nats, given its heights in the rows and in the background, of which only the
/// `allowed` points count.
///
/// Most rules gain all that they refuse. One that claims an edge where the rows happen to end gains only what
/// its cliff adds to a smooth trend: rows that thin out toward it would have thinned further beyond it.
double gainOf(const ShapeCandidate& rule, const Eigen::VectorXd& rows, const Eigen::VectorXd& background,
              const Mask& allowed);

} // namespace fenceline
