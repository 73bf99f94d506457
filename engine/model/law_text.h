#pragma once

#include "engine/model/law.h"
#include "engine/model/text.h"

namespace fenceline {

/// How one language writes arithmetic between its operands.
struct Arithmetic {
    /// A number, a date or a column.
    std::function<std::string(const Expression&)> leaf;
    /// Takes the columns.
    std::function<std::string(std::span<const Expression>)> total;
    /// The function to multiply by in place of dividing by a column, if any.
    std::string_view reciprocal;

    std::string text(const Expression& expression) const;
};

inline constexpr std::array<std::string_view, 6> relationSigns{"<", "<=", "=", ">=", ">", "!="};

/// 2026-03-09, with the time if it has one.
std::string dateLiteral(double days);

// The parser reads these back.
std::string expressionText(const Expression& expression, Names names);
std::string testsText(std::span<const Test> tests, Names names);
std::string lawText(const Law& law, Names names);

} // namespace fenceline
