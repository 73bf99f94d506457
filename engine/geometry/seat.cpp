#include "engine/geometry/seat.h"

#include "engine/base/stop.h"

#include <algorithm>

namespace fenceline {
namespace {

constexpr double seatingSlack = 1e-9;

} // namespace

PlaneFitter::PlaneFitter(const Eigen::MatrixXd& rows, Eigen::MatrixXd basis, const Eigen::VectorXd& hint)
    : rows_(rows), basis_(std::move(basis)), gathered_(0, basis_.cols()) {
    gather(highestRows(rows_, basis_ * (basis_.transpose() * hint), batch(), 0));
}

Eigen::VectorXd PlaneFitter::seat(const Eigen::VectorXd& target) {
    stopIfAsked();
    // A slight, uneven tilt keeps the simplex method from circling where many rows lie on one plane.
    Eigen::VectorXd aim = basis_.transpose() * target;
    const double size = aim.norm() + 1e-12;
    for (Eigen::Index axis = 0; axis < aim.size(); ++axis)
        aim[axis] += 1e-8 * size * std::sqrt(static_cast<double>(axis) + 1.37);

    for (int round = 0;; ++round) {
        const Eigen::VectorXd normal = basis_ * solve(aim);
        const std::vector<RankedRow> beyond = highestRows(rows_, normal, batch(), 1);
        const double highest = beyond.empty() ? 1 : beyond.front().height;
        if (highest <= 1 + 100 * seatingSlack || round == 30)
            return normal / highest;
        gather(beyond);
    }
}

Eigen::VectorXd PlaneFitter::seatAgainst(const Eigen::MatrixXd& points, Eigen::VectorXd& target) {
    Eigen::VectorXd normal = seat(target);
    for (int round = 0; round < 3; ++round) {
        const Eigen::VectorXd isCut = (heightsOf(points, normal).array() > 1).cast<double>();
        if (isCut.sum() == 0)
            break;
        const Eigen::VectorXd centre = points.transpose() * isCut / isCut.sum();
        const Eigen::VectorXd next = seat(centre);
        if (static_cast<double>((heightsOf(points, next).array() > 1).count()) < isCut.sum())
            break;
        normal = next;
        target = centre;
    }
    return normal;
}

Eigen::VectorXd PlaneFitter::solve(const Eigen::VectorXd& target) {
    // The target is written as a positive sum of corners. At first they are tiny steps along the axes, which
    // lie inside the rows' hull; each pivot swaps one for the row that the plane through them leaves farthest
    // out.
    constexpr double tinyStep = 1e-4;
    const Eigen::Index width = target.size();
    Eigen::MatrixXd inverse =
        target.unaryExpr([](double each) { return each < 0 ? -1 / tinyStep : 1 / tinyStep; }).asDiagonal();
    Eigen::VectorXd amounts = inverse * target;
    Eigen::VectorXd normal = inverse.diagonal();

    Eigen::VectorXd change(width);
    Eigen::RowVectorXd pivotRow(width);

    for (Eigen::Index pivot = 0; pivot < 20 + 15 * width && gathered_.rows() > 0; ++pivot) {
        const Eigen::VectorXd heights = heightsOf(gathered_, normal);
        Eigen::Index entering = 0;
        if (heights.maxCoeff(&entering) <= 1 + seatingSlack)
            break;
        change.noalias() = inverse * gathered_.row(entering).transpose();
        const double smallest = 1e-9 * change.cwiseAbs().maxCoeff();
        Eigen::Index leaving = -1;
        for (Eigen::Index corner = 0; corner < width; ++corner)
            if (change[corner] > smallest &&
                (leaving < 0 || amounts[corner] * change[leaving] < amounts[leaving] * change[corner]))
                leaving = corner;
        if (leaving < 0)
            break;
        pivotRow = inverse.row(leaving) / change[leaving];
        const double amount = amounts[leaving] / change[leaving];
        change[leaving] -= 1;
        inverse.noalias() -= change * pivotRow;
        amounts -= amount * change;
        normal = inverse.colwise().sum();
    }
    return normal;
}

void PlaneFitter::gather(std::span<const RankedRow> highest) {
    const Eigen::MatrixXd cells = rowsAt(highest, rows_);
    gathered_.conservativeResize(gathered_.rows() + cells.rows(), Eigen::NoChange);
    gathered_.bottomRows(cells.rows()).noalias() = cells * basis_;
}

} // namespace fenceline
