#include "engine/geometry/linear_algebra.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/QR>

namespace fenceline {

Eigen::MatrixXd triangleOf(const Eigen::MatrixXd& matrix) {
    const Eigen::HouseholderQR<Eigen::MatrixXd> factors(matrix);
    const Eigen::Index rank = std::min(matrix.rows(), matrix.cols());
    Eigen::MatrixXd triangle = Eigen::MatrixXd::Zero(matrix.cols(), matrix.cols());
    triangle.topRows(rank) = factors.matrixQR().topRows(rank).triangularView<Eigen::Upper>();
    return triangle;
}

Eigen::MatrixXd rootOf(const Eigen::MatrixXd& symmetric) {
    return symmetric.llt().matrixU();
}

Eigen::MatrixXd inverseOfTriangle(const Eigen::MatrixXd& triangle) {
    return triangle.triangularView<Eigen::Upper>().solve(
        Eigen::MatrixXd::Identity(triangle.rows(), triangle.cols()));
}

Eigen::MatrixXd orthonormal(const Eigen::MatrixXd& columns) {
    return Eigen::HouseholderQR<Eigen::MatrixXd>(columns).householderQ() *
           Eigen::MatrixXd::Identity(columns.rows(), columns.cols());
}

Eigen::VectorXd leastEigenvector(const Eigen::MatrixXd& symmetric) {
    return Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(symmetric).eigenvectors().col(0);
}

} // namespace fenceline
