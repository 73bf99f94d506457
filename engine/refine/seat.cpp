#include "engine/refine/seat.h"

#include "engine/base/stop.h"
#include "engine/refine/heights.h"

#include <algorithm>

namespace fenceline {
namespace {

constexpr double slack = 1e-9;

} // namespace

Seater::Seater(const Eigen::MatrixXd& rows, Eigen::MatrixXd basis, const Eigen::VectorXd& hint)
    : rows_(rows), basis_(std::move(basis)), gathered_(0, basis_.cols()) {
    gather(heightsOf(rows_, basis_ * (basis_.transpose() * hint)), 0);
}

Eigen::VectorXd Seater::seat(const Eigen::VectorXd& target) {
    stopIfAsked();
    // A slight, uneven tilt keeps the simplex method from circling where many rows lie on one plane.
    Eigen::VectorXd aim = basis_.transpose() * target;
    const double size = aim.norm() + 1e-12;
    for (Eigen::Index axis = 0; axis < aim.size(); ++axis)
        aim[axis] += 1e-8 * size * std::sqrt(static_cast<double>(axis) + 1.37);

    for (int round = 0;; ++round) {
        const Eigen::VectorXd normal = basis_ * solve(aim);
        Eigen::VectorXd heights = heightsOf(rows_, normal);
        for (const Eigen::Index row : ignored_)
            heights[row] = 0;
        const double highest = heights.maxCoeff();
        if (highest <= 1 + 100 * slack || round == 30)
            return normal / highest;
        gather(heights, 1 + 10 * slack);
    }
}

Eigen::VectorXd Seater::solve(const Eigen::VectorXd& target) {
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
    corners_.assign(width, -1);

    for (Eigen::Index pivot = 0; pivot < 20 + 15 * width && gathered_.rows() > 0; ++pivot) {
        const Eigen::VectorXd heights = heightsOf(gathered_, normal);
        Eigen::Index entering = 0;
        if (heights.maxCoeff(&entering) <= 1 + slack)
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
        corners_[leaving] = entering;
    }
    return normal;
}

void Seater::gather(const Eigen::VectorXd& heights, double floor) {
    const std::vector<Eigen::Index> highest = highestAbove(heights, floor, 12 + 6 * basis_.cols());
    gatheredRows_.insert(gatheredRows_.end(), highest.begin(), highest.end());
    gathered_.conservativeResize(std::ssize(gatheredRows_), Eigen::NoChange);
    gathered_.bottomRows(std::ssize(highest)).noalias() =
        Eigen::MatrixXd(rows_(highest, Eigen::all)) * basis_;
}

std::vector<Eigen::Index> Seater::resting() const {
    std::vector<Eigen::Index> rows;
    for (const Eigen::Index corner : corners_)
        if (corner >= 0)
            rows.push_back(gatheredRows_[corner]);
    return rows;
}

std::vector<std::pair<Eigen::Index, double>> Seater::leaveEachOut(const Eigen::VectorXd& target) {
    seat(target);
    std::vector<std::pair<Eigen::Index, double>> all;
    for (const Eigen::Index row : resting()) {
        Seater blind = *this;
        blind.ignore(row);
        all.emplace_back(row, blind.seat(target).dot(rows_.row(row)) - 1);
    }
    return all;
}

void Seater::ignore(Eigen::Index row) {
    ignored_.push_back(row);
    for (std::size_t place = 0; place < gatheredRows_.size(); ++place)
        if (gatheredRows_[place] == row)
            gathered_.row(place).setZero();
}

} // namespace fenceline
