#pragma once

#include "engine/model/constraint.h"

#include <Eigen/Core>

namespace fenceline {

/// A random share of the rows, small enough to search.
struct Cells {
    Eigen::MatrixXd values;
    std::vector<std::size_t> rows; ///< Where each stands among the points.

    Eigen::VectorXd heights(const Form& form) const;
    Eigen::VectorXd deviations() const;
    Cells without(const std::vector<bool>& dropped) const;
};

/// The value with this share of the others below it.
double quantile(Eigen::VectorXd values, double share);

} // namespace fenceline
