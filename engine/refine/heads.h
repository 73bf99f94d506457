#pragma once

#include "engine/eql/trainer.h"
#include "engine/refine/region.h"

namespace fenceline {

/// Many networks with spread-out starts: along each column, across a few columns, and across all.
Trainer headTrainer(const Points& points, const Cells& cells, std::span<const std::size_t> columns,
                    const Options& options);

/// Seats each head's line on the rows, toward the mean of its border rows.
std::vector<Plane> seatHeads(std::span<const Line> heads, double gamma, const Eigen::MatrixXd& rows,
                             const Frame& frame);

/// Whether one of the heads, as trained, points within five degrees of the same way as the form.
bool isFoundBy(std::span<const Line> heads, const Form& form, std::span<const Extent> extents);

} // namespace fenceline
