#pragma once

#include "engine/geometry/point_set.h"

namespace fenceline {

/// Coordinates in which the rows are centred and equally spread in every direction. There a plane that does
/// not pass through the centre is normal . z <= 1.
class Frame {
public:
    /// The rows must have all of these cells. Equalities give the dependent columns from the free ones.
    Frame(const PointSet& rows, Columns freeColumns, const Columns& dependentColumns = {});

    /// False if the rows are too few or too flat to have an inside.
    bool isSolid() const { return isSolid_; }
    const Columns& columns() const { return columns_; }
    /// The free columns, then the dependent ones.
    const Columns& allColumns() const { return all_; }
    Eigen::Index width() const { return std::ssize(columns_); }

    Eigen::MatrixXd place(const PointSet& points) const;
    /// The reverse, with the dependent columns too.
    PointSet pointsAt(const Eigen::MatrixXf& places) const;

    /// The form less its value at the centre, as a direction. It may use dependent columns.
    Eigen::VectorXd direction(const Form& form) const;
    /// The normal of a half-space that holds the centre.
    Eigen::VectorXd normal(const HalfSpace& side) const;
    /// The reverse, on these of the free columns.
    HalfSpace halfSpace(const Eigen::VectorXd& normal, std::span<const std::size_t> support) const;

    /// Turns a slope on the free columns, each in its own deviations, into a direction.
    const Eigen::MatrixXd& fromSlope() const { return fromSlope_; }
    /// Orthonormal columns that span the directions which use only these of the table's columns.
    Eigen::MatrixXd basis(std::span<const std::size_t> support) const;
    /// The free columns, those that weigh most in a direction first, with their weights.
    std::vector<Term> weights(const Eigen::VectorXd& normal) const;

    double centre(std::size_t column) const { return centre_[placeOf(column)]; }
    double deviation(std::size_t column) const { return directions_.col(placeOf(column)).norm(); }

private:
    Eigen::Index placeOf(std::size_t column) const;

    Columns columns_;
    Columns all_;
    std::size_t tableWidth_;
    bool isSolid_ = false;
    Eigen::RowVectorXd centre_;
    Eigen::MatrixXd whitening_;
    Eigen::MatrixXd directions_; ///< One for each of all the columns.
    Eigen::MatrixXd fromSlope_;
};

} // namespace fenceline
