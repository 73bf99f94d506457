#pragma once

#include "engine/refine/row_set.h"
#include "engine/refine/side.h"

namespace fenceline {

/// Gives each side its final, round limit on all rows, with as little room as lets `target` percent of new
/// rows fall inside. Returns the estimate of that percentage, or nothing if the rows are too few.
///
/// The estimate tries each row against the limits that the other rows alone would have given.
std::optional<double> placeLimits(std::vector<Side>& sides, const RowSet& rows,
                                  std::span<const std::size_t> nearMisses, double target);

} // namespace fenceline
