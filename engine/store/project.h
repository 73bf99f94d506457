#pragma once

#include "engine/study/study.h"

#include <QVariantMap>

namespace fenceline {

/// Everything that a .fenceline file holds.
struct Project {
    std::string title;
    std::shared_ptr<const Table> table;
    std::vector<std::size_t> columns; ///< Those that are chosen as numbers.
    Options options;
    std::shared_ptr<const Result> result; ///< As learned.
    Edits edits;
    RowMarks marks;
    std::vector<std::shared_ptr<const Snapshot>> history; ///< Only their epochs and losses are kept.
    QVariantMap view;
    std::vector<Constraint> truth; ///< The region that the rows were drawn from, if it is known.
    bool isLearning = false; ///< It was saved in the middle of a run, so its result is an earlier run's.
    std::vector<std::size_t> others; ///< The columns that are chosen, but not as numbers.

    bool hasChoice() const { return !columns.empty() || !others.empty(); }
    Study study() const { return {table, columns, marks, others}; }
    /// As the next run takes them.
    Edits releasedEdits() const;
};

std::string projectBytes(const Project& project);
/// The last step of that.
std::string withChecksum(std::string bytes);

/// Throws Error if the file is damaged, or from a later version.
Project parseProject(std::string_view bytes);

/// The result as the user has edited it, with only the findings that are switched on. Throws Error if there
/// is none.
Result chosenFindings(const Project& project);

} // namespace fenceline
