#include "engine/judge/arrays/phrases.h"

namespace fenceline {
namespace {

Expression extended(Operation operation, const Expression& left, const Expression& right) {
    return Expression::of(operation,
                          chained(left.is(operation) ? left.operands : Expressions{left}, {right}));
}

} // namespace

Expression operator+(const Operand& left, const Operand& right) {
    return extended(Operation::Add, left, right);
}

Expression operator-(const Operand& left, const Operand& right) {
    return extended(Operation::Add, left, right.inverse());
}

Expression operator*(const Operand& left, const Operand& right) {
    return extended(Operation::Multiply, left, right);
}

Expression shifted(const Expression& value, double offset) {
    return offset == 0 ? value : offset < 0 ? value - std::abs(offset) : value + offset;
}

Expression equal(const Operand& left, const Operand& right) {
    return Expression::comparison(left, Relation::Equal, right);
}

Expression unequal(const Operand& left, const Operand& right) {
    return Expression::comparison(left, Relation::Unequal, right);
}

Expression atMost(const Operand& left, const Operand& right) {
    return Expression::comparison(left, Relation::AtMost, right);
}

Expression implies(const Expression& condition, const Expression& consequence) {
    return Expression::of(Operation::Implies, {condition, consequence});
}

Expression isAnyOf(const Expression& cell, std::span<const Expression> values) {
    Expressions tests;
    for (const Expression& value : values)
        tests.push_back(equal(cell, value));
    return Expression::of(Operation::Or, std::move(tests));
}

Expression indexNamed(char name) {
    return {.operation = Operation::Index, .name = {name}};
}

Expression indexOn(std::size_t axis) {
    return indexNamed(static_cast<char>('i' + axis));
}

Expression range(const Expression& index, const Operand& first, const Operand& last) {
    return {.operation = Operation::Index, .operands = {first, last}, .name = index.name};
}

Expression loop(Operation operation, const Expressions& ranges, const Expression& body,
                const Expression& filter) {
    return Expression::of(operation, chained({body, filter}, ranges));
}

Expression parameterAt(std::string name, Expressions indices) {
    return {.operation = Operation::Element, .operands = std::move(indices), .name = std::move(name)};
}

Expression plainColumn(std::string name) {
    return parameterAt(std::move(name), {});
}

Expression cellOf(const Array& array, Expressions indices) {
    Expression cell = parameterAt(array.name, std::move(indices));
    cell.isQuoted = true;
    cell.type = array.hasLabels ? ValueType::Text : ValueType::Number;
    return cell;
}

Expression cellOf(const Array& array) {
    return cellOf(array, 0, indexOn(0));
}

Expression cellOf(const Array& array, std::size_t axis, const Operand& index) {
    Expressions indices;
    for (std::size_t each = 0; each < array.shape.size(); ++each)
        indices.push_back(each == axis ? Expression(index) : indexOn(each));
    return cellOf(array, std::move(indices));
}

Expression cellAt(const Array& array, std::size_t place) {
    Expressions indices;
    std::ranges::transform(array.cellAt(place).indices, std::back_inserter(indices), Expression::ofNumber);
    return cellOf(array, std::move(indices));
}

} // namespace fenceline
