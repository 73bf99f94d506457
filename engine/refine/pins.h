#pragma once

#include "engine/refine/row_set.h"

namespace fenceline {

/// Whether a pinned constraint already bounds this form from above, wherever it puts the bound: it has the
/// same columns, and ranks the rows all but alike.
bool isSettledBy(std::span<const Constraint> pinned, const Form& form, const RowSet& rows);

} // namespace fenceline
