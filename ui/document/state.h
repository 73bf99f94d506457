#pragma once

#include "engine/data/points.h"
#include "engine/edits.h"
#include "engine/snapshot.h"
#include "ui/document/source.h"

namespace fenceline::ui {

/// A table, and the columns and rows chosen from it.
struct Data {
    Source source;
    std::shared_ptr<const Table> table;
    std::vector<std::size_t> columns;
    RowMarks marks;
    Points points = Points(table, columns).without(marks.excluded);
    Points everyRow = Points::everyRow(table, columns); ///< For looking up rows of the table.
};

/// Snapshots of the training, evenly spaced and at most a few hundred.
using History = std::vector<std::shared_ptr<const Snapshot>>;

/// What came of one run. All states that were made while it ran share it, so each gets the result when it
/// ends.
struct RunRecord {
    std::shared_ptr<const Result> result; ///< Until it is done, or if it fails, that of the run before.
    History history;
    bool isDone = false;
};

/// Everything that undo restores. Its large parts are shared, so a copy is cheap.
struct State {
    std::shared_ptr<const Data> data;
    Options options;
    std::shared_ptr<RunRecord> run = std::make_shared<RunRecord>();
    Edits edits;

    /// The same, but waiting for a new run.
    State relearning() const {
        State next{data, options, std::make_shared<RunRecord>(RunRecord{run->result, run->history}), edits};
        next.edits.startAfresh();
        return next;
    }
};

} // namespace fenceline::ui
