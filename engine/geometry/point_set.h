#pragma once

#include "engine/model/constraint.h"

#include <Eigen/Core>

namespace fenceline {

using Columns = std::vector<std::size_t>;
using Mask = Eigen::Array<bool, Eigen::Dynamic, 1>;

/// Rows or other points, few enough to search. Any first part of them is a fair sample too.
struct PointSet {
    /// One for each of the table's columns. Those that it does not have are empty, and a blank is NaN.
    std::vector<Eigen::VectorXd> columns;
    std::vector<std::size_t> rows; ///< Where each stands among the table's points.

    std::size_t size() const { return rows.size(); }
    /// The form's value in each row.
    Eigen::VectorXd heights(const Form& form) const;
    /// The same, into so many places.
    void putHeights(const Form& form, double* heights) const;
    /// The same, in only the rows that have the form's cells.
    Eigen::VectorXd knownHeights(const Form& form) const;
    /// Those that are past the limit, or where the form is not defined.
    Mask refusedBy(const Form& form, double limit) const { return !(heights(form).array() <= limit); }
    Eigen::MatrixXd matrix(std::span<const std::size_t> wanted) const;

    PointSet where(const Mask& mask, std::size_t most = SIZE_MAX) const;
    PointSet first(std::size_t most) const { return where(Mask::Constant(std::ssize(rows), true), most); }
    /// Only these columns, in the rows that have them all.
    PointSet completeIn(std::span<const std::size_t> wanted) const;
};

/// As mask.count(), in vector steps.
std::size_t countOf(const Mask& mask);

/// The value with this share of the others below it.
double quantile(Eigen::VectorXd values, double share);
/// What all but the outer twentieth at each end span. It looks at the first thousand.
double centralSpread(const Eigen::VectorXd& values);
double deviationOf(const Eigen::VectorXd& values);

} // namespace fenceline
