#pragma once

#include "engine/model/expression.h"

#include <optional>
#include <string_view>

namespace fenceline {

/// A value for each row: numbers with NaN for a blank, or texts with "" for one.
struct Series {
    std::vector<double> numbers;
    std::vector<std::string> texts;
};

/// A row of the catalogue. A call with a blank operand is blank, unless it works across rows.
struct Function {
    enum class Trait : std::uint8_t {
        None,
        Whole,     ///< Of whole numbers it gives a whole number, so rules over arrays may use it.
        Ordered,   ///< It works across rows, and depends on their order.
        OfPattern, ///< Its last operand is a regular expression.
    };

    std::string_view name;
    std::vector<std::optional<ValueType>> takes; ///< Nothing stands for any type.
    std::optional<ValueType> gives;              ///< Nothing stands for that of its first operand.
    Trait trait = Trait::None;
    /// It takes any number of operands, and f(a, b, c) is f(f(a, b), c).
    bool isVariadic = false;

    // These two are in the language itself, with a and b for the operands.
    std::string_view domain;     ///< Where it is defined, unless it is everywhere.
    std::string_view definition; ///< For a dialect that lacks it, and in place of a kernel.

    /// Replaces the values of its first operand. It is given those of the second, if there is one.
    void (*onNumbers)(std::span<double> values, std::span<const double> others) = nullptr;
    Series (*onTexts)(std::span<const Series> operands) = nullptr;
    /// Replaces the values of one group of rows, which come in their order.
    void (*acrossRows)(std::span<double> values) = nullptr;

    bool accepts(std::size_t count) const { return isVariadic ? count >= 2 : count == takes.size(); }
    std::optional<ValueType> typeAt(std::size_t place) const { return takes[isVariadic ? 0 : place]; }
    /// As trees, whose columns 0 and 1 are the operands. Null if there is none.
    const Expression* domainTree() const;
    const Expression* definitionTree() const;
};

std::span<const Function> catalogue();

/// The one that takes so many operands, or else any of this name. Null if there is none.
const Function* findFunction(std::string_view name, std::size_t count);

/// Of a function that the catalogue has.
Expression called(std::string_view name, std::vector<Expression> operands);

/// Empty if it is a regular expression.
std::string mistakeInPattern(const std::string& pattern);

} // namespace fenceline
