#pragma once

#include "engine/refine/shuffled.h"
#include "engine/refine/side.h"

namespace fenceline {

/// One finding for each side, or for two opposite sides of the same form and kind.
std::vector<Finding> findingsOf(std::span<const Side> sides);

/// Checks the findings as printed, in exact arithmetic, and lists the rows that break any. A row that counts
/// can only break one by the rounding of its cells; that finding gets a tolerance which takes the row in.
std::vector<std::size_t> prove(std::vector<Finding>& findings, const RowSet& rows);

/// Fills in how many rows lie on each finding and how much it removes, and puts the most telling first.
void rank(std::vector<Finding>& findings, std::span<const Constraint> pinned, const RowSet& rows,
          const Shuffled& shuffled);

} // namespace fenceline
