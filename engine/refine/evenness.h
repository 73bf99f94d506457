#pragma once

#include "engine/refine/row_set.h"

namespace fenceline {

/// How far whitened rows are from filling a region like its even samples do. It is near 0 for an even
/// filling, and below 1 for one that merely thins toward some corners. Clusters, tails and levels take it
/// past 1.
double unevenness(const Eigen::MatrixXd& rows, const Eigen::MatrixXd& samples);

/// Whether that is below the limit in these columns. `room` is spread evenly over the region.
bool fillsEvenly(const Cells& rows, const Cells& room, const std::vector<std::size_t>& columns,
                 double mostUnevenness);

/// Whether far more rows lie at one end of some column, or tie it with another, than in an even filling.
bool hasPiles(const RowSet& rows);

} // namespace fenceline
