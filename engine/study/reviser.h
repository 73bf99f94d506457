#pragma once

#include "engine/measure/faults.h"
#include "engine/measure/row_cache.h"
#include "engine/study/edits.h"

#include <map>

namespace fenceline {

/// Applies the user's edits to a learned result, and measures what comes of it. It remembers what it has
/// measured, so that an edit costs only the constraints that it changes.
class Reviser {
public:
    explicit Reviser(Points points, std::vector<Example> infeasible = {}, TablePart part = {});

    /// The user's own findings, then the learned ones that are left. Those that are switched off are listed,
    /// but count for nothing.
    Result revise(const Result& learned, const Edits& edits);

    std::shared_ptr<const LawTally> tallyOf(const std::shared_ptr<const Law>& law);

    RowCache breaking;
    RowCache tight;

private:
    /// Returns the rows that break those that are switched on.
    RowList reviseLaws(Result& model, const Edits& edits);

    Points points_;
    std::vector<Example> infeasible_;
    TablePart part_;
    std::map<std::shared_ptr<const Law>, std::shared_ptr<const LawTally>> tallies_;
};

/// The result with only the findings that are switched on.
Result chosenFindings(Result result, const std::set<std::size_t>& switchedOff);

} // namespace fenceline
