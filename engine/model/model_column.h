#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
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

/// A column as a model knows it, which is enough to read the same column of another file.
struct ModelColumn {
    std::string name;
    ColumnType type = ColumnType::Number;
    std::vector<double> missingCodes;
    std::string unit;
    std::string element; ///< Such as x[2,5], if it is a cell of an array.
};

} // namespace fenceline
