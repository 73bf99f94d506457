#pragma once

#include "engine/geometry/heights.h"

namespace fenceline {

/// Finds the tightest plane in the direction of a target: it maximises normal . target subject to
/// normal . row <= 1 for every row. The rows must surround the origin.
///
/// Only a few rows can ever touch such a plane. They are gathered as they turn out to matter and kept, so
/// that seating again toward a nearby target is quick.
class PlaneFitter {
public:
    /// Normals are sought in the span of the `basis`, along which the rows must spread about equally,
    /// starting with the rows outermost along `hint`.
    PlaneFitter(const Eigen::MatrixXd& rows, Eigen::MatrixXd basis, const Eigen::VectorXd& hint);

    Eigen::VectorXd seat(const Eigen::VectorXd& target);
    /// The same, turned toward the points that it cuts off for as long as that cuts off no fewer. The target
    /// moves with it.
    Eigen::VectorXd seatAgainst(const Eigen::MatrixXd& points, Eigen::VectorXd& target);

private:
    /// The dual simplex method on the gathered rows.
    Eigen::VectorXd solve(const Eigen::VectorXd& target);
    void gather(std::span<const RankedRow> highest);
    /// How many rows are gathered at once.
    std::size_t batch() const { return 12 + 6 * basis_.cols(); }

    const Eigen::MatrixXd& rows_;
    Eigen::MatrixXd basis_;
    Eigen::MatrixXd gathered_; ///< One row each, in the basis.
};

} // namespace fenceline
