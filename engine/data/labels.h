#pragma once

#include "engine/data/points.h"
#include "engine/data/row_list.h"

namespace fenceline {

struct Example {
    std::size_t row = 0;       ///< Of the table, from 0.
    std::vector<double> point; ///< With NaN for the blanks.
};

/// The user's verdicts on rows of the table, counted from 0.
struct RowMarks {
    RowList excluded;
    RowList trusted;
    RowList infeasible; ///< They must end up outside.

    /// The rows that are no examples of what is feasible.
    RowList withheld() const { return united(excluded, infeasible); }
    /// With these labels in place of any earlier ones.
    RowMarks labelled(const RowMarks& labels) const {
        return {united(excluded, labels.excluded), except(trusted, labels.infeasible), labels.infeasible};
    }
    bool operator==(const RowMarks&) const = default;
};

/// Reads 1, true and yes as feasible and 0, false and no as not, in any letter case, unless the value that
/// means feasible is given. Rows with a blank label are excluded. Throws Error for any other label, or if no
/// row is feasible.
RowMarks marksFromLabels(const Column& labels, const std::optional<std::string>& feasible);

/// The infeasible rows that have a number in any of these columns of the table, or all if it has arrays.
std::vector<Example> infeasibleExamples(const Table& table, std::span<const std::size_t> columns,
                                        const RowMarks& marks);

} // namespace fenceline
