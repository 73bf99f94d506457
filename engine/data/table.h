#pragma once

#include "engine/model/constraint.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace fenceline {

/// What the numbers of one column span.
struct Extent {
    double min = infinity;
    double max = -infinity;
    double mean = 0;
    std::size_t count = 0;
    bool whole = true;

    double span() const { return max - min; }
    double magnitude() const { return std::max(std::abs(min), std::abs(max)); }
};

/// Skips missing values.
Extent extentOf(std::span<const double> values);

std::vector<double> meansOf(std::span<const Extent> extents);

/// A cell that is neither a number nor a mark for a missing one.
struct TextCell {
    std::size_t row = 0;
    std::string text;

    bool operator==(const TextCell&) const = default;
};

struct Column {
    std::string name;
    std::vector<double> values; ///< One for each row; NaN where there is no number.
    std::vector<TextCell> texts;
    Extent extent;

    /// The cell's number or its text, or nothing.
    std::string cell(std::size_t row) const;
    bool isNumeric() const { return extent.count > texts.size(); }
    std::size_t missing() const { return values.size() - extent.count - (isNumeric() ? 0 : texts.size()); }
};

/// A file's rows and columns, all of them.
struct Table {
    std::vector<Column> columns;
    std::vector<std::string> notes;     ///< What the reader passed over.
    std::vector<std::size_t> preferred; ///< The columns to start with, where the format says: x, y and z.
    std::vector<std::string> sheets;    ///< Of the workbook that it came from.

    std::size_t rows() const { return columns.empty() ? 0 : columns.front().values.size(); }
};

/// Makes a table of columns that have names and cells: gives each a distinct name, and measures it.
Table makeTable(std::vector<Column> columns, std::vector<std::string> notes = {});

/// Prefers the columns x, y and z, if the table has them.
Table asPointCloud(Table table);

} // namespace fenceline
