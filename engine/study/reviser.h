#pragma once

#include "engine/measure/row_cache.h"
#include "engine/study/edits.h"

namespace fenceline {

/// Applies the user's edits to a learned result, and measures what comes of it. It remembers what it has
/// measured, so that an edit costs only the constraints that it changes.
class Reviser {
public:
    explicit Reviser(Points points, std::vector<Example> infeasible = {});

    /// The user's own findings, then the learned ones that are left. Those that are switched off are listed,
    /// but count for nothing.
    Result revise(const Result& learned, const Edits& edits);

    RowCache breaking;
    RowCache tight;

private:
    Points points_;
    std::vector<Example> infeasible_;
};

/// The result with only the findings that are switched on.
Result chosenFindings(Result result, const std::set<std::size_t>& switchedOff);

} // namespace fenceline
