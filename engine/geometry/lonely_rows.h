#pragma once

#include "engine/geometry/point_set.h"

namespace fenceline {

/// Those of the rows, in a frame and in random order, whose neighbours are far farther off than is usual.
/// Strays hide the very edges that would show them up, so these are the suspects. There are no more than may
/// be strays, and none in a cloud that thins out.
Mask lonelyRows(const Eigen::MatrixXd& rows);

} // namespace fenceline
