#pragma once

#include "engine/refine/row_set.h"

namespace fenceline {

/// Coordinates in which the rows are centred and equally spread in every direction. There a plane that does
/// not pass through the centre is normal . z <= 1.
class Frame {
public:
    Frame(const Cells& cells, std::vector<std::size_t> freeColumns);

    /// False if the rows are too few or too flat to have an inside.
    bool isSolid() const { return isSolid_; }
    const std::vector<std::size_t>& columns() const { return columns_; }
    std::size_t width() const { return columns_.size(); }

    Eigen::MatrixXd place(const Cells& cells) const;

    /// The form less its value at the centre, as a direction. It may use any column.
    Eigen::VectorXd direction(const Form& form) const;
    /// The plane, on these of the free columns.
    HalfSpace halfSpace(const Eigen::VectorXd& normal, std::span<const std::size_t> support) const;
    /// How much each of the free columns weighs in a direction.
    Eigen::VectorXd weights(const Eigen::VectorXd& normal) const;
    /// Orthonormal columns that span the directions which use only these of the table's columns.
    Eigen::MatrixXd basis(const std::vector<std::size_t>& support) const;

private:
    std::vector<std::size_t> columns_;
    bool isSolid_ = false;
    Eigen::RowVectorXd centre_;
    Eigen::VectorXd deviations_;
    Eigen::MatrixXd whitening_;
    Eigen::MatrixXd directions_; ///< One for each of the table's columns.
};

/// The cells less the few that lie far out in every sense, which may be strays that would hide the edges.
Cells coreOf(const Cells& cells, const std::vector<std::size_t>& freeColumns);

} // namespace fenceline
