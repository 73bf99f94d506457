#include "engine/geometry/climb.h"

#include "engine/base/stop.h"
#include "engine/geometry/domain.h"
#include "engine/geometry/scatter.h"
#include "engine/measure/exact.h"

namespace fenceline {

Solution climb(const Form& goal, std::span<const Constraint> constraints, const Points& points,
               std::span<const Extent> scales) {
    constexpr std::size_t crowdSize = 300;
    constexpr double farBeyond = 100;
    const std::vector<Constraint> lenient = withRoundingRoom(constraints, points.extents());
    const auto rounded = [&](std::span<const double> point) {
        Point whole(point.begin(), point.end());
        for (std::size_t column = 0; column < whole.size(); ++column)
            whole[column] = scales[column].whole ? std::round(whole[column]) : whole[column];
        return whole;
    };
    const auto heightOf = [&](const Point& point) { return valueAt(goal, rounded(point)); };
    const auto isFar = [&](const Point& point) {
        return !std::ranges::equal(point, points.extents(), [](double cell, const Extent& extent) {
            return std::abs(cell - extent.mean) < farBeyond * unitOf(extent);
        });
    };

    std::vector<Point> crowd;
    for (const std::size_t row : points.spread(2000))
        if (const Point point = points.filledRow(row);
            holdAt(lenient, point) && std::isfinite(heightOf(point)))
            crowd.push_back(point);
    if (crowd.empty())
        return {};
    Point best = crowd.front();
    for (std::size_t round = 0; round < std::min<std::size_t>(20 + 8 * points.width(), 70); ++round) {
        stopIfAsked();
        std::ranges::sort(crowd, std::greater(), heightOf);
        best = heightOf(crowd.front()) > heightOf(best) ? crowd.front() : best;
        if (isFar(best))
            return {Solution::Status::Unbounded};
        crowd.resize(std::min(crowd.size(), crowdSize / 4));
        const auto isBetter = [&, floor = heightOf(crowd.back())](std::span<const double> point) {
            const Point whole = rounded(point);
            return valueAt(goal, whole) >= floor && holdAt(lenient, whole);
        };
        const std::uint64_t seed = round;
        crowd = scatter(isBetter, crowd, crowdSize, seed);
    }
    return {Solution::Status::BestFound, rounded(best)};
}

} // namespace fenceline
