#include "engine/geometry/lonely_rows.h"

#include "engine/geometry/heights.h"
#include "engine/measure/effort.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

/// Squared, to the last of its few nearest neighbours. Strays may lie near one another.
double reachOf(const Eigen::MatrixXd& rows, std::size_t row) {
    double square = threshold::samePoint;
    for (int neighbour = 0; neighbour < effort::neighboursOfLonelyRow; ++neighbour)
        square = squaresToNearest(rows.row(static_cast<Eigen::Index>(row)), rows, square)[0];
    return square;
}

} // namespace

Mask lonelyRows(const Eigen::MatrixXd& rows) {
    const auto medianReach = [&](std::span<const RankedRow> some) {
        Eigen::VectorXd reaches(std::min<Eigen::Index>(std::ssize(some), effort::rowsForUsualReach));
        for (Eigen::Index place = 0; place < reaches.size(); ++place)
            reaches[place] = reachOf(rows, some[place * std::ssize(some) / reaches.size()].row);
        return quantile(reaches, 0.5);
    };
    const std::vector<RankedRow> outermost =
        highestOf(Eigen::VectorXd(rows.rowwise().squaredNorm()), rows.rows());
    const double median = medianReach(outermost);
    Mask isLonely = Mask::Constant(rows.rows(), false);
    // Where rows thin out, the last ones are lonely by nature.
    if (medianReach(std::span(outermost).first(3 * mostExceptions(rows.rows()) + 1)) >
        threshold::reachInTail * threshold::reachInTail * median)
        return isLonely;
    const double farthest = threshold::lonelyReach * threshold::lonelyReach * median;
    // A quick look at two samples, as a stray in one of them would vouch for the others near it.
    const Eigen::Index some = std::min<Eigen::Index>(rows.rows() / 2, effort::rowsNearCurve);
    const Eigen::VectorXd squares =
        squaresToNearest(rows, rows.topRows(some), threshold::samePoint)
            .cwiseMax(squaresToNearest(rows, rows.bottomRows(some), threshold::samePoint));
    for (const RankedRow& each : highestOf(squares, mostExceptions(rows.rows())))
        isLonely[static_cast<Eigen::Index>(each.row)] = reachOf(rows, each.row) > farthest;
    return isLonely;
}

} // namespace fenceline
