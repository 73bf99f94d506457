#pragma once

#include <Eigen/Core>

// Decompositions are slow to compile, so they are all made in one file.

namespace fenceline {

/// The square upper triangle R of matrix = Q R. Its columns have the same inner products as the matrix's.
Eigen::MatrixXd triangleOf(const Eigen::MatrixXd& matrix);

/// The upper triangle R of a positive definite R' R.
Eigen::MatrixXd rootOf(const Eigen::MatrixXd& symmetric);

Eigen::MatrixXd inverseOfTriangle(const Eigen::MatrixXd& triangle);

/// Orthonormal columns that span the same space as these independent ones.
Eigen::MatrixXd orthonormal(const Eigen::MatrixXd& columns);

/// Of length 1, for the smallest eigenvalue of a symmetric matrix.
Eigen::VectorXd leastEigenvector(const Eigen::MatrixXd& symmetric);

} // namespace fenceline
