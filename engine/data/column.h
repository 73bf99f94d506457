#pragma once

#include "engine/data/cell_texts.h"
#include "engine/data/spelling.h"
#include "engine/model/constraint.h"
#include "engine/model/model_column.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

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

std::vector<bool> wholeColumns(std::span<const Extent> extents);

/// Empty, or one of the marks that people and programs write for a missing number: NA, ?, #N/A and the like.
bool isMissingMark(std::string_view cell);
/// Those that are blanks in a column of this type unless its conventions say otherwise, in lower case.
std::vector<std::string_view> missingMarks(ColumnType type);

/// Whether so few cells against what a model knows of a column are mistakes, and no other way of writing it.
inline bool mayBeSlips(std::size_t against, std::size_t cells) {
    return against <= std::min(1 + cells / 250, cells / 10);
}

/// A number that stands for a blank, and one way in which it is written.
struct MissingCode {
    double value = 0;
    std::string text;
};

struct Column {
    std::string name;
    /// One for each row: the cell's number, whatever the type, or NaN. A date is the days since 1970 in UTC.
    std::vector<double> values;
    ColumnType type = ColumnType::Number;
    /// Together these give each cell back as it was written. Rows past the last spelling have the shortest.
    CellTexts texts;
    std::vector<Spelling> spellings;
    std::vector<MissingCode> missingCodes; ///< Their cells have a text and no value.
    Conventions conventions;
    std::string note;    ///< What the user should know of how it was read.
    std::string element; ///< Such as x[2,5], if it is a cell of an array.

    // measure() fills these in.
    Extent extent;
    std::vector<std::size_t> valueless; ///< The rows that have no value, though they are not blank.

    /// Adds a row with a plain number or a text.
    void append(std::string_view text);
    void measure();
    /// Keeps the text of these cells, so that their values can change.
    void keepTexts(const std::function<bool(std::size_t row)>& isAffected);

    /// As it was written.
    std::string cell(std::size_t row) const;
    /// The same for cells that mean the same: nothing for a blank, and 1 for the number 1.0.
    std::string label(std::size_t row) const;
    /// The cell's text, unless it is known by its value.
    std::optional<std::string_view> labelText(std::size_t row) const {
        const bool isPlainNumber = row < spellings.size() && spellings[row].isKnown() &&
                                   (!conventions.keepsZeros || isWhole(values[row]));
        return std::isnan(values[row]) || (!isQuantity(type) && !isPlainNumber) ? texts.find(row)
                                                                                : std::nullopt;
    }
    /// One of its dates in ISO 8601 and UTC, or one of its times.
    std::string dateLabel(double days) const;

    /// Of the cell at this place in `valueless`.
    std::string_view valuelessText(std::size_t index) const {
        return texts.find(valueless[index]).value_or("");
    }

    /// Blanks aside.
    bool hasMostlyValues() const { return extent.count > valueless.size(); }
    /// Whether it holds numbers, as a label or an identifier may too.
    bool isNumeric() const {
        return type == ColumnType::Number ? extent.count > 0 : type != ColumnType::Date && hasMostlyValues();
    }
    /// What the file calls it, if an earlier column has that name. Otherwise empty.
    std::string repeatedName() const;
    bool hasGaps() const { return extent.count < values.size(); }
    /// Each once, in order.
    std::vector<double> codeValues() const;
    ModelColumn field() const { return {name, type, codeValues(), element, conventions}; }
    /// The blanks and, among numbers or dates, the cells that are none.
    std::size_t missing() const {
        return values.size() - extent.count - (isQuantity(type) ? 0 : valueless.size());
    }

private:
    bool isBlank(std::string_view text) const;
};

} // namespace fenceline
