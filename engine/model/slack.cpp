#include "engine/model/slack.h"

#include "engine/model/exact.h"

namespace fenceline {

double quantileOf(const Form& form, const Points& points, double share) {
    std::vector<double> values;
    for (const std::size_t row : points.spread(4000))
        if (const double value = points.valueOf(form, row); std::isfinite(value))
            values.push_back(value);
    if (values.empty())
        return 0;
    const auto place =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

std::vector<std::size_t> tightRows(const Constraint& constraint, const Points& points) {
    const Form& form = constraint.form;
    const double middleHalf = quantileOf(form, points, 0.75) - quantileOf(form, points, 0.25);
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
    const auto eachSlack = [&](const auto& visit) {
        points.scan(constraint.form, [&](std::size_t /*first*/, std::span<const double> values) {
            for (const double value : values)
                if (std::abs(value) < 1e300)
                    visit(slackOf(constraint, value) + error);
        });
    };
    double low = 0;
    double high = 0;
    eachSlack([&](double slack) {
        low = std::min(low, slack);
        high = std::max(high, slack);
    });
    const double width = high - low > 4 * error ? (high - low) / static_cast<double>(bins) : 1;
    const auto binOf = [width](double slack) {
        return static_cast<std::ptrdiff_t>(std::floor(slack / width));
    };
    SlackHistogram histogram{width, binOf(low), std::vector<std::size_t>(binOf(high) - binOf(low) + 1)};
    eachSlack([&](double slack) { ++histogram.counts[binOf(slack) - histogram.firstBin]; });
    return histogram;
}

} // namespace fenceline
