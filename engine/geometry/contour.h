#pragma once

#include "engine/geometry/viewport.h"

namespace fenceline {

/// A square of places on a plot, from -1 to 1 on two of its axes, for tracing curves.
class Grid {
public:
    using Field = std::vector<double>;

    /// In a plot of three axes, it lies across `axis` at this level.
    Grid(const Viewport& viewport, std::size_t cells, std::size_t axis = 2, double level = 0);

    /// At each node, line by line from the bottom. There are three more on a line than it has cells.
    Field values(const Form& form) const;
    /// How far each node is past the side, in cells, roughly. It is large where the form is not defined.
    Field excess(const HalfSpace& side) const;
    /// The same for the region of these constraints.
    Field excess(std::span<const Constraint> constraints) const;

    /// The paths along which the field is 0. With `closes`, they are loops around all that is below 0.
    std::vector<Polygon> contours(const Field& field, bool closes) const;

private:
    Vertex place(double across, double up) const;

    std::size_t side_; ///< Nodes, of which the outermost lie beyond the square.
    std::size_t axis_;
    double level_;
    std::vector<std::vector<double>> columns_;
};

/// Where a side of any shape crosses a flat plot.
std::vector<Polygon> trace(const HalfSpace& side, const Viewport& viewport, std::size_t cells);

} // namespace fenceline
