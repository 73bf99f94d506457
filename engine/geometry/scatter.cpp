#include "engine/geometry/scatter.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/stop.h"

namespace fenceline {
namespace {

/// Tries places on a stretch of the line, and shortens the stretch after each miss.
void step(Point& point, const Point& from, const Point& to, const Membership& contains, Point& trial,
          Random& random) {
    constexpr double stretch = 5;
    double low = -stretch * random.uniform();
    double high = low + stretch;
    for (int attempt = 0; attempt < 10; ++attempt) {
        const double distance = random.uniform(low, high);
        for (std::size_t column = 0; column < point.size(); ++column)
            trial[column] = point[column] + distance * (to[column] - from[column]);
        if (contains(trial))
            return point.swap(trial);
        (distance < 0 ? low : high) = distance;
    }
}

} // namespace

std::vector<Point> scatter(const Membership& contains, std::span<const Point> starts, std::size_t count,
                           std::uint64_t seed) {
    constexpr std::size_t taskSize = 256;
    std::vector<Point> points(count);
    parallelStretches(count, taskSize, [&](std::size_t first, std::size_t end) {
        Random random(seed, first / taskSize);
        Point trial = starts.front();
        for (std::size_t index = first; index < end; ++index) {
            stopIfAsked();
            points[index] = starts[index % starts.size()];
            for (std::size_t taken = 0; taken < 4 + 4 * trial.size(); ++taken) {
                const Point& from = starts[random.below(starts.size())];
                step(points[index], from, starts[random.below(starts.size())], contains, trial, random);
            }
        }
    });
    return points;
}

} // namespace fenceline
