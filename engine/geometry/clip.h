#pragma once

#include "engine/model/constraint.h"

#include <array>

namespace fenceline {

/// A point of a plot. Flat plots leave the third coordinate at 0.
using Vertex = std::array<double, 3>;
using Polygon = std::vector<Vertex>;

/// normal . x <= limit, in the coordinates of a plot.
struct Boundary {
    Vertex normal{};
    double limit = 0;

    /// Positive outside.
    double excess(const Vertex& point) const;
};

/// The part of a convex polygon inside the boundary.
Polygon clip(const Polygon& polygon, const Boundary& boundary);

/// The part inside all of them. A polygon that lies in one of the boundaries stays whole.
Polygon clip(Polygon polygon, std::span<const Boundary> boundaries);

/// The square from -1 to 1.
Polygon unitSquare();
std::array<Boundary, 6> cubeWalls();

/// Where the boundary crosses the square (two ends) or the cube (a polygon) from -1 to 1; empty if it misses.
Polygon crossSquare(const Boundary& boundary);
Polygon crossCube(const Boundary& boundary);

} // namespace fenceline
