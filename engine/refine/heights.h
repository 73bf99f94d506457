#pragma once

#include <Eigen/Core>

#include <vector>

// The loops in which refinement spends its time, on the processor's widest vector instructions.

namespace fenceline {

/// rows * normal
Eigen::VectorXd heightsOf(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal);

/// The largest of those.
double highestOf(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal);

/// The places of at most `count` of the largest heights above the floor, in no order.
std::vector<Eigen::Index> highestAbove(const Eigen::VectorXd& heights, double floor, Eigen::Index count);

} // namespace fenceline
