#pragma once

#include "engine/data/points.h"
#include "engine/geometry/clip.h"

namespace fenceline {

/// One direction of a plot. The plot's coordinate runs from -1 to 1 as the form runs over centre ± radius.
struct Axis {
    Form form;
    Form step; ///< The move that adds 1 to this form, and nothing to those of the other axes.
    double centre = 0;
    double radius = 1;

    double place(double value) const { return (value - centre) / radius; }
    bool operator==(const Axis&) const = default;
};

/// Places points and constraints on a plot of up to three axes.
struct Viewport {
    std::vector<Axis> axes;
    std::vector<double> anchor; ///< A point that slices pass through.
    RowList farRows;            ///< Those that its first frame leaves out.

    Vertex place(std::span<const double> point) const;
    /// Takes a boundary on the axes' own values.
    Boundary place(const Boundary& boundary) const;
    /// The point of the slice at this place.
    std::vector<double> pointAt(const Vertex& vertex) const;

    /// Of a straight side. See contour.h for curves.
    Boundary slice(const HalfSpace& side) const;
    /// Whether the plot's coordinates settle the form, so that its line is true of every point drawn.
    bool shows(const Form& form) const;
    bool shows(std::size_t column) const { return shows(Form{{column, 1}}); }
};

/// What a column spans without the few rows, if any, that are so far off that they would flatten the rest.
Extent bulkOf(const Points& points, std::size_t column);

/// These columns with their bulk in sight, anchored at the mean.
Viewport columnView(const Points& points, std::span<const std::size_t> columns);

/// The form upward, against the direction at right angles to it in which the rows spread most. The
/// constraint's nearby bounds are in sight too. It needs two columns, and does without other ones that have
/// blanks where it can.
Viewport edgeOnView(const Points& points, const Constraint& constraint);

} // namespace fenceline
