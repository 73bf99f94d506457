#pragma once

#include "engine/data/arrays.h"
#include "engine/model/expression.h"

// A short way to build rules over arrays. It gives the trees that the parser makes of their texts.

namespace fenceline {

/// An expression or a number.
struct Operand : Expression {
    Operand(Expression expression) : Expression(std::move(expression)) {}
    template <typename Number>
    requires std::is_arithmetic_v<Number> Operand(Number value)
        : Expression(ofNumber(static_cast<double>(value))) {}
};

using Expressions = std::vector<Expression>;

Expression operator+(const Operand& left, const Operand& right);
Expression operator-(const Operand& left, const Operand& right);
Expression operator*(const Operand& left, const Operand& right);
/// With a minus for a negative offset, and as it is for 0.
Expression shifted(const Expression& value, double offset);

Expression equal(const Operand& left, const Operand& right);
Expression unequal(const Operand& left, const Operand& right);
Expression atMost(const Operand& left, const Operand& right);
Expression implies(const Expression& condition, const Expression& consequence);
/// That it equals one of these.
Expression isAnyOf(const Expression& cell, std::span<const Expression> values);

Expression indexNamed(char name);
/// i, j or k
Expression indexOn(std::size_t axis);
Expression range(const Expression& index, const Operand& first, const Operand& last);
Expression loop(Operation operation, const Expressions& ranges, const Expression& body,
                const Expression& filter = Expression::ofTruth(true));

Expression parameterAt(std::string name, Expressions indices);
Expression plainColumn(std::string name);
Expression cellOf(const Array& array, Expressions indices);
/// x[i,j]
Expression cellOf(const Array& array);
/// The same with another index on one axis.
Expression cellOf(const Array& array, std::size_t axis, const Operand& index);
/// The cell at this place among the array's columns.
Expression cellAt(const Array& array, std::size_t place);

template <typename Item>
std::vector<Item> chained(std::vector<Item> first, std::vector<Item> second) {
    std::ranges::move(second, std::back_inserter(first));
    return first;
}

} // namespace fenceline
