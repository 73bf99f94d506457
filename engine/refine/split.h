#pragma once

#include "engine/refine/reporter.h"
#include "engine/refine/row_set.h"
#include "engine/result.h"

namespace fenceline {

/// Learns one region from some rows.
using RegionLearner = std::function<Result(const Points&)>;

/// Splits the result's region for as long as that pays, or until there are as many as its options ask for.
void splitIntoRegions(Result& result, const RowSet& rows, const std::vector<std::size_t>& freeColumns,
                      std::span<const Example> infeasible, const RegionLearner& learnRegion,
                      Reporter& reporter);

} // namespace fenceline
