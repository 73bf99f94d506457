#pragma once

#include "engine/data/coded_table.h"
#include "engine/data/labels.h"
#include "engine/eql/training_plan.h"
#include "engine/model/law.h"

#include <optional>

namespace fenceline {

/// What the user knows, for a run to build on.
struct Guidance {
    /// Taken as true. Rows that break one are no evidence, and the findings leave out what these already say.
    std::vector<Constraint> pinned;
    /// Rows of the table, from 0 and in order, that are never set aside.
    std::vector<std::size_t> trustedRows;
    /// Where the first network starts.
    std::optional<Constraint> start;
    /// To be left outside.
    std::vector<Example> infeasible;
    /// What the points were taken from. Without it, no laws are sought.
    std::optional<TablePart> part;
    std::vector<Law> pinnedLaws;
    TrainingPlan plan;
};

} // namespace fenceline
