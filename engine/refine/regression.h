#pragma once

#include "engine/refine/row_set.h"

namespace fenceline {

enum class Precision : std::uint8_t { Exact, Rounded };

/// Least squares between the columns of some rows.
class Regression {
public:
    Regression(const Eigen::MatrixXd& values, const RowSet& rows);

    /// Whether the column adds a direction to these others.
    bool isIndependent(std::vector<std::size_t> others, std::size_t column) const;

    /// The shortest form with this column and some of the others that varies no more than rounding would.
    std::optional<Form> relation(std::vector<std::size_t> others, std::size_t column,
                                 Precision precision) const;

private:
    const RowSet& rows_;
    double count_;
    Eigen::MatrixXd triangle_;
};

} // namespace fenceline
