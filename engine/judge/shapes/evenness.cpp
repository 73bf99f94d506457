#include "engine/judge/shapes/evenness.h"

#include "engine/geometry/frame.h"
#include "engine/geometry/linear_algebra.h"
#include "engine/measure/effort.h"
#include "engine/measure/price.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

/// The mean distance from the points to the nearest of the rows.
double meanDistance(const Eigen::MatrixXd& points, const Eigen::MatrixXd& rows) {
    return squaresToNearest(points, rows).cwiseSqrt().mean();
}

} // namespace

bool hasPiles(const PointSet& rows, const Columns& columns, const Evidence& evidence) {
    for (const std::size_t column : columns) {
        const auto cells = rows.columns[column].array();
        const double levels = 1 + (cells.maxCoeff() - cells.minCoeff()) / evidence.grain(column);
        const auto isPile = [&](Eigen::Index count) {
            return count < cells.size() && static_cast<double>(count - 1) >
                                               static_cast<double>(cells.size()) *
                                                   (chance + static_cast<double>(columns.size()) / levels);
        };
        const auto tiesWith = [&](std::size_t other) {
            return isPile((cells == rows.columns[other].array()).count());
        };
        if (isPile((cells == cells.minCoeff()).count()) || isPile((cells == cells.maxCoeff()).count()) ||
            std::ranges::any_of(columns, tiesWith))
            return true;
    }
    return false;
}

bool fillsEvenly(const PointSet& rows, const PointSet& points, const Columns& columns,
                 const Evidence& evidence) {
    const PointSet some = rows.first(effort::rowsForEvenness);
    const Frame frame(some, columns);
    if (!frame.isSolid() || points.size() < threshold::fewestPoints || hasPiles(some, columns, evidence))
        return false;
    const Eigen::MatrixXd placed = frame.place(some);
    const Eigen::MatrixXd background = frame.place(points);
    // The points reach half as far again as the rows, in some direction.
    const Eigen::MatrixXd moments = background.transpose() * background / background.rows();
    if (const Eigen::VectorXd widest = leastEigenvector(-moments);
        widest.dot(moments * widest) > threshold::widerThanRows * threshold::widerThanRows)
        return false;
    // Or a point is much farther from the rows than another row is: Hopkins's test for clumps.
    const Eigen::Index tried = std::min<Eigen::Index>(effort::rowsAtAGlance, placed.rows() / 2);
    const Eigen::MatrixXd others = placed.topRows(
        std::min(placed.rows() - tried, effort::neighboursForSquaredWidth * placed.cols() * placed.cols()));
    return meanDistance(
               background.topRows(std::min<Eigen::Index>(2 * effort::rowsAtAGlance, background.rows())),
               others) < threshold::clumped * meanDistance(placed.bottomRows(tried), others);
}

} // namespace fenceline
