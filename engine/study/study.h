#pragma once

#include "engine/study/edits.h"

#include <stop_token>

namespace fenceline {

/// A table with the user's choice of columns and verdicts on rows. It is the one way from there, with options
/// and edits, to a result.
///
/// A run goes: Edits::release, learn(), Edits::resume, and a Reviser. The window takes these steps one by
/// one, as the user goes on editing between them.
struct Study {
    /// The others are chosen too, but not as numbers. Throws Error if that leaves nothing to learn from.
    Study(const std::shared_ptr<const Table>& table, const std::vector<std::size_t>& columns,
          const RowMarks& marks, std::span<const std::size_t> others = {});

    /// What the learner finds around the user's pins.
    Result learn(const Options& options, const Edits& edits, const Observer& observer = {},
                 const std::stop_token& stop = {}, const TrainingPlan& plan = {}) const;
    /// A learned result as the user has edited it, with only the findings that are switched on.
    Result edited(const Result& learned, const Edits& edits) const;
    /// All steps after the release.
    Result run(const Options& options, Edits edits, const Observer& observer = {},
               const std::stop_token& stop = {}) const;

    Points points; ///< The rows that are examples of what is feasible.
    std::vector<Example> infeasible;
    RowList trusted;
    TablePart part; ///< Those rows, with all chosen columns.
};

} // namespace fenceline
