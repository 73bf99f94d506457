#pragma once

#include "engine/data/points.h"

namespace fenceline {

/// How far a value of the form is inside its nearer bound; negative outside.
inline double slackOf(const Constraint& constraint, double value) {
    return std::min(value - constraint.lower, constraint.upper - value) + constraint.tolerance;
}

/// The values of the form that this share of the rows lie below and above, judged by a few thousand of them.
Band quantilesOf(const Form& form, const Points& points, double tail);

/// From the least to the greatest, likewise.
inline double quantileSpan(const Form& form, const Points& points) {
    const auto [low, high] = quantilesOf(form, points, 0);
    return high - low;
}

/// The rows on a bound, or within 1% of the form's interquartile range of one.
std::vector<std::size_t> tightRows(const Constraint& constraint, const Points& points);

/// How many rows have how much slack. No bin straddles 0, so those below it hold just the violators.
struct SlackHistogram {
    double width = 1;
    std::ptrdiff_t firstBin = 0; ///< counts[i] is of the slacks from (firstBin + i) * width.
    std::vector<std::size_t> counts;
};

SlackHistogram slackHistogram(const Constraint& constraint, const Points& points, std::size_t bins);

} // namespace fenceline
