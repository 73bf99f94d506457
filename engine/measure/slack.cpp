#include "engine/measure/slack.h"

#include "engine/base/parallel.h"
#include "engine/measure/exact.h"

namespace fenceline {

Band quantilesOf(const Form& form, const Points& points, double tail) {
    std::vector<double> values;
    for (const std::size_t row : points.spread(4000))
        if (const double value = points.valueOf(form, row); std::isfinite(value))
            values.push_back(value);
    if (values.empty())
        return {0, 0};
    const auto placeOf = [&](double share) {
        return values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    };
    std::ranges::nth_element(values, placeOf(1 - tail));
    std::nth_element(values.begin(), placeOf(tail), placeOf(1 - tail));
    return {*placeOf(tail), *placeOf(1 - tail)};
}

std::vector<std::size_t> tightRows(const Constraint& constraint, const Points& points) {
    const Form& form = constraint.form;
    const auto [low, high] = quantilesOf(form, points, 0.25);
    const double middleHalf = high - low;
    const double near =
        std::max(middleHalf / 100, 2 * roundingError(form, points.extents())) + constraint.tolerance;
    std::vector<std::size_t> rows;
    points.scanOutside(form, {constraint.lower + 2 * near, constraint.upper - 2 * near},
                       [&](std::size_t row, double value) {
                           if (std::abs(slackOf(constraint, value) - constraint.tolerance) <= near)
                               rows.push_back(row);
                       });
    return rows;
}

SlackHistogram slackHistogram(const Constraint& constraint, const Points& points, std::size_t bins) {
    const double error = 2 * roundingError(constraint.form, points.extents());
    constexpr std::size_t stretch = 16'384;
    const std::size_t stretches = (points.rows() + stretch - 1) / stretch;
    // Each stretch starts from the blank, and has its own tally.
    const auto tallies = [&](const auto& blank, const auto& count) {
        std::vector all(stretches, blank);
        parallelStretches(points.rows(), stretch, [&](std::size_t first, std::size_t end) {
            std::vector<double> values(end - first);
            points.evaluate(constraint.form, first, values);
            auto tally = blank;
            for (const double value : values)
                if (std::abs(value) < 1e300)
                    count(tally, slackOf(constraint, value) + error);
            all[first / stretch] = std::move(tally);
        });
        return all;
    };
    const std::vector<Band> spans = tallies(Band{0, 0}, [](Band& span, double slack) {
        span = {std::min(span.low, slack), std::max(span.high, slack)};
    });
    const double low = std::ranges::min(spans, {}, &Band::low).low;
    const double high = std::ranges::max(spans, {}, &Band::high).high;
    const double width =
        high - low > 4 * error ? (high - low) / static_cast<double>(bins) : std::max(1.0, 4 * error);
    const auto binOf = [perBin = 1 / width](double slack) {
        const auto bin = static_cast<std::ptrdiff_t>(slack * perBin);
        return static_cast<double>(bin) > slack * perBin ? bin - 1 : bin;
    };
    SlackHistogram histogram{width, binOf(low), std::vector<std::size_t>(binOf(high) - binOf(low) + 1)};
    for (const auto& counts : tallies(histogram.counts, [&](std::vector<std::size_t>&tally, double slack) {
             ++tally[binOf(slack) - histogram.firstBin];
         }))
        std::ranges::transform(histogram.counts, counts, histogram.counts.begin(), std::plus());
    return histogram;
}

} // namespace fenceline
