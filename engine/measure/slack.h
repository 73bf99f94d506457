#pragma once

#include "engine/data/points.h"

namespace fenceline {

/// How far a value of the form is inside its nearer bound; negative outside.
inline double slackOf(const Constraint& constraint, double value) {
    return std::min(value - constraint.lower, constraint.upper - value) + constraint.tolerance;
}

/// The value of the form that this share of the rows lie below, judged by a few thousand of them.
double quantileOf(const Form& form, const Points& points, double share);

/// From the least to the greatest, likewise.
inline double quantileSpan(const Form& form, const Points& points) {
    return quantileOf(form, points, 1) - quantileOf(form, points, 0);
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
