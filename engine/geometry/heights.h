#pragma once

#include "engine/geometry/top_rows.h"

#include <Eigen/Core>

// The loops in which discovery spends its time, on the processor's widest vector instructions.

namespace fenceline {

/// rows * normal
Eigen::VectorXd heightsOf(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal);
Eigen::VectorXf heightsOf(const Eigen::MatrixXf& rows, const Eigen::VectorXd& normal);

/// At most `count` of the rows where that is largest and above the floor, highest first. A floor that few
/// rows pass makes it quick.
std::vector<RankedRow> highestRows(const Eigen::MatrixXd& rows, const Eigen::VectorXd& normal,
                                   std::size_t count, double floor = -infinity);
std::vector<RankedRow> highestRows(const Eigen::MatrixXf& rows, const Eigen::VectorXd& normal,
                                   std::size_t count, double floor = -infinity);

/// The same, of heights that may have NaN.
std::vector<RankedRow> highestOf(const Eigen::VectorXd& heights, std::size_t count, double floor = -infinity);

/// The sum of the weights of the heights that are no higher, and not NaN.
double weightUpTo(const Eigen::VectorXd& heights, double limit, const Eigen::ArrayXd& weights);

/// For each point, the least squared distance to a row that is above the floor.
Eigen::VectorXd squaresToNearest(const Eigen::MatrixXd& points, const Eigen::MatrixXd& rows,
                                 double floor = -1);

Eigen::MatrixXd rowsAt(std::span<const RankedRow> ranking, const Eigen::MatrixXd& rows);

} // namespace fenceline
