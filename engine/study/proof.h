#pragma once

#include "engine/measure/faults.h"

namespace fenceline {

/// What to draw to show that a law holds: either points or bars.
struct Proof {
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
    };

    std::string caption;
    std::array<Axis, 2> axes;
    std::vector<Point> points;
    std::optional<double> level; ///< The law's edge is at this height, or else where the two are equal.
    std::vector<Bar> bars;
};

Proof proofOf(const Law& law, const LawTally& found, const TablePart& part);

} // namespace fenceline
