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

/// Places columns on a plot: each shown column runs from -1 to 1 over its window, and the others are held
/// at their values in `centre`.
struct Viewport {
    std::vector<std::size_t> axes;
    std::vector<double> centre; ///< One value for every column.
    Vertex radius{1, 1, 1};

    Boundary slice(const HalfSpace& side) const;
};

/// The part of a convex polygon inside the boundary.
Polygon clip(const Polygon& polygon, const Boundary& boundary);

/// The square from -1 to 1.
Polygon unitSquare();

/// Where the boundary crosses the square (two ends) or the cube (a polygon) from -1 to 1; empty if it misses.
Polygon crossSquare(const Boundary& boundary);
Polygon crossCube(const Boundary& boundary);

} // namespace fenceline
