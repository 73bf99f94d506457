#pragma once

#include "engine/data/points.h"
#include "engine/measure/faults.h"

namespace fenceline {

/// What to draw to show that a law holds: either points or bars.
struct LawPicture {
    struct Point {
        double across = 0;
        double up = 0;
        bool isBroken = false;
    };
    struct Axis {
        std::string title;
        bool isDate = false;
    };
    /// Some rows, split by what they do.
    struct Bar {
        std::string label;
        std::string detail;
        std::size_t kept = 0;
        std::size_t broken = 0;
        std::size_t other = 0; ///< The test is false in them, but the law does not apply.

        std::size_t rows() const { return kept + broken + other; }
        std::string countText() const;
    };

    std::string caption;
    std::array<Axis, 2> axes;
    std::vector<Point> points;
    std::vector<double> levels; ///< The edges are at these heights, or else where the two are equal.
    std::vector<Bar> bars;
    std::vector<Point> curve; ///< In place of edges, with the point on it that was chosen.
    std::optional<Point> chosen;

    /// Across and up. They take in the rows that keep the law, and a row far off is to be drawn at the edge.
    std::array<Extent, 2> spans() const;
    /// Their ends may be infinite.
    std::vector<std::array<Point, 2>> edges() const;
};

LawPicture pictureOf(const Law& law, const LawTally& found, const TablePart& part);

/// Takes the rows of the table that break it.
LawPicture pictureOf(const Constraint& constraint, const RowList& broken, const Points& points);

} // namespace fenceline
