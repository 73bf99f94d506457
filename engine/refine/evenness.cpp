#include "engine/refine/evenness.h"

#include "engine/refine/frame.h"

#include "engine/geometry/linear_algebra.h"
#include "engine/refine/heights.h"

#include <algorithm>

namespace fenceline {
namespace {

/// The mean distance from the probes to the nearest of the rows.
double meanDistance(const Eigen::MatrixXd& probes, const Eigen::MatrixXd& rows) {
    // With each row's squared length as one more column, the nearest row is the highest along a normal.
    Eigen::MatrixXd lifted(rows.rows(), rows.cols() + 1);
    lifted << rows, rows.rowwise().squaredNorm();
    Eigen::VectorXd normal(lifted.cols());
    double sum = 0;
    for (const auto& probe : probes.rowwise()) {
        normal << 2 * probe.transpose(), -1;
        sum += std::sqrt(std::max(0.0, probe.squaredNorm() - highestOf(lifted, normal)));
    }
    return sum / static_cast<double>(probes.rows());
}

} // namespace

double unevenness(const Eigen::MatrixXd& rows, const Eigen::MatrixXd& samples) {
    // How much farther than the rows the samples reach, in the worst direction.
    const Eigen::MatrixXd moments = samples.transpose() * samples / samples.rows();
    const Eigen::VectorXd widest = leastEigenvector(-moments);
    const double reach = widest.dot(moments * widest);

    // How much farther from the rows a sample is than another row is: Hopkins's test for clumps.
    const Eigen::Index probes = std::min<Eigen::Index>(256, rows.rows() / 2);
    const Eigen::MatrixXd others =
        rows.topRows(std::min({rows.rows() - probes, 100 * rows.cols() * rows.cols(), Eigen::Index{1024}}));
    const double emptiness =
        meanDistance(samples.topRows(std::min<Eigen::Index>(512, samples.rows())), others) /
        (meanDistance(rows.bottomRows(probes), others) + 1e-12);
    return std::max((reach - 1) / 1.3, (emptiness - 1) / 0.3);
}

bool fillsEvenly(const Cells& rows, const Cells& room, const std::vector<std::size_t>& columns,
                 double mostUnevenness) {
    const Frame frame(rows, columns);
    return frame.isSolid() && room.rows.size() > 20 &&
           unevenness(frame.place(rows), frame.place(room)) < mostUnevenness;
}

bool hasPiles(const RowSet& rows) {
    const Eigen::MatrixXd& values = rows.cells().values;
    for (Eigen::Index column = 0; column < values.cols(); ++column) {
        const auto cells = values.col(column).array();
        const double levels = 1 + (cells.maxCoeff() - cells.minCoeff()) / rows.grain(column);
        const auto isPile = [&](Eigen::Index count) {
            return static_cast<double>(count - 1) >
                   static_cast<double>(cells.size()) * (0.06 + static_cast<double>(values.cols()) / levels);
        };
        if (isPile((cells == cells.minCoeff()).count()) || isPile((cells == cells.maxCoeff()).count()))
            return true;
        for (Eigen::Index other = 0; other < values.cols(); ++other)
            if (const auto ties = (cells == values.col(other).array()).count();
                ties < cells.size() && isPile(ties))
                return true;
    }
    return false;
}

} // namespace fenceline
