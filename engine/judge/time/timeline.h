#pragma once

#include "engine/data/coded_table.h"
#include "engine/judge/time/course.h"
#include "engine/measure/exceptions.h"

namespace fenceline {

/// When each row of a table was, and what its columns do as time goes on. Rows and columns are the table's.
class Timeline {
public:
    /// Of rows that have no order.
    Timeline() = default;
    explicit Timeline(const TablePart& part);

    /// If not, new rows are taken to be like any of the old.
    bool isKnown() const { return !stretches_.empty(); }
    /// Past the last if it is not known.
    std::uint8_t stretchOf(std::size_t row) const { return isKnown() ? stretches_[row] : stretchesOfTime; }
    bool isLatest(std::size_t row) const {
        return stretchOf(row) >= firstLateStretch && stretchOf(row) < stretchesOfTime;
    }
    /// The columns that tell the time. With none, it is the lines of the file.
    const std::vector<std::size_t>& clock() const { return clock_; }
    /// Whether this column is among them.
    bool tellsTime(std::size_t column) const { return std::ranges::count(clock_, column) > 0; }
    /// The labels that part the rows into series which run side by side.
    std::optional<std::size_t> series() const { return series_; }
    /// The cell of the row before in time, and in its series.
    Expression previous(std::size_t column) const;

    /// Of a number or a date, or with a negative sign of its opposite.
    Course courseOf(std::size_t column, double sign) const;
    /// Whether its level wanders, and it lacks a cap on one side at least.
    bool moves(std::size_t column) const;

    /// Whether the latest rows break a statement more often than it may be broken, and than the others do.
    bool failsLately(std::span<const std::size_t> broken, Strictness strictness) const;

private:
    std::vector<std::uint8_t> stretches_;
    std::size_t latestRows_ = 0;
    std::vector<std::size_t> clock_;
    std::optional<std::size_t> series_;
    Expression order_{Operation::List};
    std::vector<std::array<Course, 2>> courses_; ///< Downward and upward.
};

/// What a table tells of its rows, beyond their numbers.
struct Circumstances {
    Timeline timeline;
    bool holdsRecords = false;
};

/// Those of bare points.
const Circumstances& noCircumstances();

} // namespace fenceline
