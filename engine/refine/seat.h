#pragma once

#include <Eigen/Core>

#include <vector>

namespace fenceline {

/// Finds the tightest plane in the direction of a target: it maximises normal . target subject to
/// normal . row <= 1 for every row. The rows must surround the origin.
///
/// Only a few rows can ever touch such a plane. They are gathered as they turn out to matter and kept, so
/// that seating again toward a nearby target is quick.
class Seater {
public:
    /// Normals are sought in the span of the orthonormal `basis`, starting with the rows outermost along
    /// `hint`.
    Seater(const Eigen::MatrixXd& rows, Eigen::MatrixXd basis, const Eigen::VectorXd& hint);

    Eigen::VectorXd seat(const Eigen::VectorXd& target);

    /// The rows that the last plane rests on.
    std::vector<Eigen::Index> resting() const;
    /// For each row that the plane toward the target rests on: how far past 1 it lies, on the plane seated
    /// without it.
    std::vector<std::pair<Eigen::Index, double>> leaveEachOut(const Eigen::VectorXd& target);
    /// Later planes need not enclose this row.
    void ignore(Eigen::Index row);

private:
    /// The dual simplex method on the gathered rows.
    Eigen::VectorXd solve(const Eigen::VectorXd& target);
    /// Takes the highest rows above the floor.
    void gather(const Eigen::VectorXd& heights, double floor);

    const Eigen::MatrixXd& rows_;
    Eigen::MatrixXd basis_;
    Eigen::MatrixXd gathered_; ///< One row each, in the basis.
    std::vector<Eigen::Index> gatheredRows_;
    std::vector<Eigen::Index> ignored_;
    std::vector<Eigen::Index> corners_; ///< Places among the gathered rows, or -1 for a starting corner.
};

} // namespace fenceline
