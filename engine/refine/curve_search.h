#pragma once

#include "engine/refine/reporter.h"
#include "engine/refine/row_set.h"
#include "engine/refine/side.h"

namespace fenceline {

/// What a search for curves starts from.
struct CurveTask {
    const RowSet& rows;
    std::vector<std::size_t> columns; ///< The ones that a curve may use.
    std::span<const Constraint> pinned;
    std::span<const Line> heads;
    Options options;
};

/// Adds the curves that pay, and drops the straight sides that they make needless.
void addCurves(std::vector<Side>& sides, const CurveTask& task, Reporter& reporter, Random& random);

/// A quick look at whether some conic would fit far better than these sides do.
bool wantsCurve(std::vector<Side> sides, const CurveTask& task, Random& random);

} // namespace fenceline
