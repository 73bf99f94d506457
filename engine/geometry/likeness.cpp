#include "engine/geometry/likeness.h"

#include "engine/geometry/domain.h"

#include <Eigen/Core>

#include <numbers>

namespace fenceline {
namespace {

/// A bound as the rows see it, which does not depend on how it is written.
struct Silhouette {
    Eigen::VectorXd heights; ///< Centred, and of length 1.
    double limit = 0;        ///< In deviations from the mean.
    double gap = 0;          ///< In deviations, from the outermost rows, of which a mere corner has too few.

    double degreesFrom(const Silhouette& other) const {
        return std::acos(std::clamp(heights.dot(other.heights), -1.0, 1.0)) * 180 / std::numbers::pi;
    }
};

std::vector<Silhouette> silhouettes(std::span<const Constraint> constraints, const Points& points) {
    const Points whole = points.complete();
    const std::vector<std::size_t> rows = whole.spread(1000);
    std::vector<Silhouette> all;
    if (rows.empty())
        return all;
    for (const HalfSpace& side : halfSpaces(constraints)) {
        Eigen::ArrayXd heights(rows.size());
        std::ranges::transform(rows, heights.begin(),
                               [&](std::size_t row) { return whole.valueOf(side.form, row); });
        const Eigen::VectorXd centred = heights - heights.mean();
        const double deviation = centred.stableNorm() / std::sqrt(rows.size());
        std::sort(heights.begin(), heights.end(), std::greater());
        all.push_back({centred.stableNormalized(), (side.limit - heights.mean()) / deviation,
                       (side.limit - heights[heights.size() / 40]) / deviation});
    }
    return all;
}

double shareIn(const Membership& contains, std::vector<Point>& points) {
    const auto all = static_cast<double>(points.size());
    std::erase_if(points, [&](const Point& point) { return !contains(point); });
    return static_cast<double>(points.size()) / all;
}

} // namespace

double overlapWith(const Membership& truth, const Membership& learned, const Points& points) {
    const auto framed = [&](const Membership& contains) {
        return [&](std::span<const double> point) {
            for (std::size_t column = 0; column < point.size(); ++column) {
                const Extent& extent = points.extents()[column];
                if (point[column] < extent.min - unitOf(extent) ||
                    point[column] > extent.max + unitOf(extent))
                    return false;
            }
            return contains(point);
        };
    };
    const std::size_t count = std::max<std::size_t>(1000, 10'000 / points.width());
    std::vector<Point> samples;
    const Points whole = points.complete();
    for (const std::size_t row : whole.spread(1000))
        samples.push_back(whole.row(row));
    if (samples.empty())
        return NAN;
    if (shareIn(truth, samples) == 0)
        return 0;
    samples = scatter(framed(truth), samples, count, 1);
    const double recall = shareIn(learned, samples);
    if (recall == 0)
        return 0;
    samples = scatter(framed(learned), samples, count, 2);
    const double precision = shareIn(truth, samples);
    return precision * recall / (precision + recall - precision * recall);
}

EdgeTally edgesFound(std::span<const Constraint> truth, std::span<const Constraint> learned,
                     const Points& points) {
    const std::vector<Silhouette> found = silhouettes(learned, points);
    EdgeTally tally;
    for (const Silhouette& edge : silhouettes(truth, points)) {
        const auto matches = [&](const Silhouette& line) {
            return edge.degreesFrom(line) < 10 && std::abs(edge.limit - line.limit) < 0.25;
        };
        const bool isFound = std::ranges::any_of(found, matches);
        tally.found += isFound ? 1 : 0;
        tally.all += isFound || edge.gap < 0.5 ? 1 : 0;
    }
    return tally;
}

double meanDegreesOff(std::span<const Constraint> truth, std::span<const Constraint> learned,
                      const Points& points) {
    const std::vector<Silhouette> edges = silhouettes(truth, points);
    const std::vector<Silhouette> lines = silhouettes(learned, points);
    double sum = 0;
    for (const Silhouette& line : lines) {
        double least = 180;
        for (const Silhouette& edge : edges)
            least = std::min(least, edge.degreesFrom(line));
        sum += least;
    }
    return sum / static_cast<double>(lines.size());
}

} // namespace fenceline
