#include "engine/refine/regression.h"

#include "engine/geometry/linear_algebra.h"
#include "engine/measure/exact.h"

namespace fenceline {

Regression::Regression(const Eigen::MatrixXd& values, const RowSet& rows)
    : rows_(rows), count_(static_cast<double>(values.rows())) {
    const Eigen::MatrixXd shifted = values.rowwise() - values.row(0);
    triangle_ = triangleOf((shifted.rowwise() - shifted.colwise().mean()) / std::sqrt(count_));
}

bool Regression::isIndependent(std::vector<std::size_t> others, std::size_t column) const {
    others.push_back(column);
    const double residual = std::abs(triangleOf(triangle_(Eigen::all, others)).bottomRightCorner(1, 1)(0, 0));
    return residual > 1e-12 * triangle_.col(column).norm();
}

std::optional<Form> Regression::relation(std::vector<std::size_t> others, std::size_t column,
                                         Precision precision) const {
    while (!others.empty()) {
        const auto size = std::ssize(others);
        others.push_back(column);
        const Eigen::MatrixXd triangle = triangleOf(triangle_(Eigen::all, others));
        others.pop_back();
        const Eigen::MatrixXd inverse = inverseOfTriangle(triangle.topLeftCorner(size, size));
        const Eigen::VectorXd slopes = inverse * triangle.col(size).head(size);
        std::vector<double> coefficients(triangle_.cols());
        for (std::size_t index = 0; index < others.size(); ++index)
            coefficients[others[index]] = slopes[index];
        coefficients[column] = -1;
        const Form form = formOf(coefficients);
        const double residual = std::abs(triangle(size, size));
        const double error = 16 * roundingError(form, rows_.points().extents());
        if (!slopes.allFinite() ||
            residual > (precision == Precision::Exact ? error : rows_.roundingBand(form) / 2))
            return std::nullopt;

        Eigen::Index weakest = 0;
        const double lost = (slopes.array().abs() / inverse.rowwise().norm().array()).minCoeff(&weakest);
        const double chance = residual * std::sqrt(16 / (count_ - static_cast<double>(size)));
        if (lost > chance + error)
            return form;
        others.erase(others.begin() + weakest);
    }
    return std::nullopt;
}

} // namespace fenceline
