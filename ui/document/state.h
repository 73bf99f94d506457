#pragma once

#include "engine/data/arrays.h"
#include "engine/data/points.h"
#include "engine/study/study.h"
#include "ui/document/history.h"
#include "ui/document/source.h"

namespace fenceline::ui {

/// A table, and the columns and rows chosen from it.
struct Data {
    Source source;
    std::shared_ptr<const Table> table;
    std::vector<std::size_t> columns;
    RowMarks marks;
    std::vector<Constraint> truth;   ///< See Project.
    std::vector<std::size_t> others; ///< Likewise.
    Study study{table, columns, marks, others};
    Points points = study.points;
    std::vector<Array> arrays = findArrays(study.part, columns);
    /// What an axis can show: the chosen columns, and after them the dates.
    Points plotted = points.widened(table, axesBeyondNumbers());
    Points everyRow = Points::everyRow(table, plotted.positions()); ///< For looking up rows of the table.
    /// The columns of the table that can colour the rows: the chosen ones, and after them the labels.
    std::vector<std::size_t> colourings = filledColumns(ColumnType::Label, columns);

    /// The numbers, and then the others.
    std::vector<std::size_t> chosen() const;
    /// Takes one of the plotted columns.
    bool isDate(std::size_t column) const { return column >= points.width(); }
    /// With neither numbers nor dates, any column stands in for an axis that is not shown.
    std::vector<std::size_t> axesBeyondNumbers() const;
    /// Adds those of this type that are not chosen, and that have something in a row that is.
    std::vector<std::size_t> filledColumns(ColumnType type, std::vector<std::size_t> found = {}) const;

    /// The truth on the chosen columns. Empty unless they are all of the table's.
    std::vector<Constraint> truthShown() const {
        return columns.size() == table->columns.size() ? points.fromTable(truth) : std::vector<Constraint>();
    }
};

/// What came of one run. All states that were made while it ran share it, so each gets the result when it
/// ends.
struct RunRecord {
    std::shared_ptr<const Result> result; ///< Until it is done, or if it fails, that of the run before.
    History history;                      ///< Until it is done, the epochs before `from`.
    bool isDone = false;
    bool isHurried = false;               ///< The user is waiting to go on, so it is not played slowly.
    std::shared_ptr<const Snapshot> from; ///< See TrainingPlan.
};

/// Everything that undo restores. Its large parts are shared, so a copy is cheap.
struct State {
    std::shared_ptr<const Data> data;
    Options options;
    std::shared_ptr<RunRecord> run = std::make_shared<RunRecord>();
    Edits edits;
    bool hasSeenResult = false; ///< Until then, the ids in the edits are those of heads.

    /// The same, but waiting for a new run.
    State relearning() const {
        State next{data, options, std::make_shared<RunRecord>(RunRecord{run->result}), edits};
        if (data)
            next.edits.release(run->isDone ? run->result.get() : nullptr, data->points);
        return next;
    }
};

} // namespace fenceline::ui
