#pragma once

#include "engine/model/dates.h"
#include "engine/model/expression.h"

#include <vector>

namespace fenceline {

enum class ColumnType : std::uint8_t { Number, Date, Label, Identifier, Text };

inline constexpr std::array<std::string_view, 5> typeNames{"number", "date", "label", "identifier", "text"};

inline std::string_view name(ColumnType type) {
    return typeNames.at(static_cast<std::size_t>(type));
}

/// Only numbers and dates take part in arithmetic.
inline bool isQuantity(ColumnType type) {
    return type <= ColumnType::Date;
}

inline ValueType valueTypeOf(ColumnType type) {
    return !isQuantity(type)          ? ValueType::Text
           : type == ColumnType::Date ? ValueType::Date
                                      : ValueType::Number;
}

/// How a column is written, where one cell does not show it. A check reads other files by this, and the
/// exports are generated from it.
struct Conventions {
    enum class Zones : std::uint8_t { None, Abbreviations, Places };

    std::string heading; ///< Its name in the file, if that is over several lines or is another column's too.
    std::string unit;
    bool isDressed = false; ///< Some of its numbers have more than digits, a sign, a point and an exponent.
    std::optional<char> decimalMark;
    bool groupsThousands = false;       ///< With the other mark.
    std::optional<DateOrder> dateOrder; ///< Only if it mattered.
    bool isTimeAlone = false;           ///< Its dates are times of day or durations.
    bool hasNumberedDates = false;      ///< Such as 20240309, or a spreadsheet's 45360.
    bool namesMonths = false;
    Zones zones = Zones::None;
    bool keepsZeros = false;             ///< Its labels 3.1 and 3.10 differ.
    std::size_t paddedDigits = 0;        ///< Zeros fill its labels out to this many, as in 00731.
    std::vector<std::string> blankWords; ///< Beside the usual ones, in lower case.
    std::vector<std::string>
        labelWords; ///< Usual words for a blank that are labels here, as they are spelled.

    bool operator==(const Conventions&) const = default;
};

/// A column as a model knows it, which is enough to read the same column of another file.
struct ModelColumn {
    std::string name;
    ColumnType type = ColumnType::Number;
    std::vector<double> missingCodes;
    std::string element; ///< Such as x[2,5], if it is a cell of an array.
    Conventions conventions;
};

} // namespace fenceline
