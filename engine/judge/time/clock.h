#pragma once

#include "engine/data/coded_table.h"

namespace fenceline {

/// What puts the rows of a table in the order of time.
struct Clock {
    /// A date, a year with its month and day, a counter or a period. With none, it is the lines of the file.
    std::vector<std::size_t> columns;
    /// For each row of the table, or NaN. Only their order means something. Empty if the rows have no order.
    std::vector<double> times;
    /// It only counts the rows, so the table may as well be a list with no time in it.
    bool isCount = true;
};

/// A table that is merely sorted by one of its columns has none, and nor has a cloud of points.
Clock clockOf(const TablePart& part);

/// The labels that part the rows into series which run side by side, with about one row for each time.
std::optional<std::size_t> seriesColumnOf(const TablePart& part, const Clock& clock);

/// Whether all of its labels are the names of periods with a year, such as FY24-Q1.
bool namesYears(std::size_t column, const CodedTable& table);

/// Whether the rows of each label stand together in the file, or nearly so.
bool comesInBlocks(const Codes& codes, std::size_t rows);

} // namespace fenceline
