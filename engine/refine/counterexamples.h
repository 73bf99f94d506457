#pragma once

#include "engine/refine/reporter.h"
#include "engine/refine/row_set.h"
#include "engine/refine/side.h"

namespace fenceline {

/// Adds planes that cut off the infeasible examples which the sides would let in, where a plane can. Each
/// side then gets a ceiling: the nearest example that it answers for.
void keepOut(std::span<const Example> examples, std::vector<Side>& sides, const RowSet& rows,
             const std::vector<std::size_t>& freeColumns, Reporter& reporter);

} // namespace fenceline
