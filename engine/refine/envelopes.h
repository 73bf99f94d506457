#pragma once

#include "engine/refine/row_set.h"
#include "engine/refine/side.h"

namespace fenceline {

/// Both sides of the combinations of two to four columns that vary far less than they would by chance.
std::vector<Side> findEnvelopes(const RowSet& rows, const std::vector<std::size_t>& columns);

} // namespace fenceline
