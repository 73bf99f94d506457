#include "engine/model/expression.h"

#include "engine/model/functions.h"
#include "engine/model/text.h"

#include <algorithm>
#include <array>

namespace fenceline {
namespace {

ValueType typeOf(Operation operation, std::span<const Expression> operands) {
    if (operation == Operation::Choice || operation == Operation::Lookup)
        return operands[operation == Operation::Choice ? 1 : 2].type;
    if (operation >= Operation::Compare)
        return operation >= Operation::Sum && operation <= Operation::Least ? ValueType::Number
                                                                            : ValueType::Truth;
    // A date plus some days is a date, and the difference of two is not.
    int dates = 0;
    for (const Expression& term : operands)
        if (operation == Operation::Add && term.type == ValueType::Date)
            dates += term.isInverse ? -1 : 1;
    return dates == 1 ? ValueType::Date : ValueType::Number;
}

bool hasItsOperands(const Expression& part) {
    const std::vector<Expression>& operands = part.operands;
    const std::size_t count = operands.size();
    if ((part.function != nullptr) != (part.is(Operation::Call) || part.is(Operation::Window)))
        return false;
    switch (part.operation) {
    case Operation::Number:
    case Operation::Label:
    case Operation::Column: return count == 0;
    case Operation::List: return true;
    case Operation::Add:
    case Operation::Multiply:
    case Operation::And:
    case Operation::Or: return count > 0;
    case Operation::Total: return count > 0 && std::ranges::all_of(operands, &Expression::isColumn);
    case Operation::Call: return part.function->acrossRows == nullptr && part.function->accepts(count);
    case Operation::Window:
        return part.function->acrossRows != nullptr && count == 3 && operands[1].is(Operation::List) &&
               operands[2].is(Operation::List);
    case Operation::Choice: return count == 3;
    case Operation::OtherSheet: return count == 1;
    case Operation::Lookup:
        return count == 3 && operands[0].isColumn() && operands[1].is(Operation::OtherSheet) &&
               operands[2].is(Operation::OtherSheet);
    case Operation::Among: return count > 1;
    case Operation::Blank:
    case Operation::Not: return count == 1;
    case Operation::Compare:
    case Operation::Multiple:
    case Operation::Implies: return count == 2;
    default: return false;
    }
}

} // namespace

Expression Expression::ofLabel(std::string text) {
    const double number = labelNumber(text);
    return {
        .operation = Operation::Label, .type = ValueType::Text, .number = number, .name = std::move(text)};
}

Expression Expression::of(Operation operation, std::vector<Expression> operands) {
    const bool joins = operation == Operation::Add || operation == Operation::Multiply ||
                       operation == Operation::And || operation == Operation::Or;
    if (joins && operands.size() == 1 && !operands[0].isInverse)
        return std::move(operands[0]);
    const ValueType type = typeOf(operation, operands);
    return {.operation = operation, .type = type, .operands = std::move(operands)};
}

Expression Expression::call(const Function& function, std::vector<Expression> operands) {
    const ValueType first = operands[0].type == ValueType::Truth ? ValueType::Number : operands[0].type;
    return {.operation = function.acrossRows ? Operation::Window : Operation::Call,
            .type = function.gives.value_or(first),
            .operands = std::move(operands),
            .function = &function};
}

Expression Expression::comparison(Expression left, Relation relation, Expression right) {
    Expression test{.operation = Operation::Compare, .type = ValueType::Truth, .relation = relation};
    test.operands.push_back(std::move(left));
    test.operands.push_back(std::move(right));
    return test;
}

Expression Expression::among(std::size_t column, std::span<const std::string> labels) {
    Expression test = of(Operation::Among, {ofColumn(column)});
    std::ranges::transform(labels, std::back_inserter(test.operands), ofLabel);
    return test;
}

Expression Expression::blank(std::size_t column) {
    return of(Operation::Blank, {ofColumn(column)});
}

Expression Expression::inverse() const {
    Expression other = *this;
    other.isInverse = !isInverse;
    return other;
}

Expression Expression::negated() const {
    constexpr std::array opposites{Relation::AtLeast, Relation::More,   Relation::Unequal,
                                   Relation::Less,    Relation::AtMost, Relation::Equal};
    if (is(Operation::Not))
        return left();
    if (operation < Operation::Compare || operation > Operation::Multiple || is(Operation::Known) ||
        (is(Operation::Compare) && operands.size() > 2))
        return of(Operation::Not, {*this});
    Expression other = *this;
    other.relation = opposites.at(static_cast<std::size_t>(relation));
    return other;
}

bool Expression::calls(std::string_view functionName) const {
    return function != nullptr && function->name == functionName;
}

bool Expression::tiesBlanks() const {
    return is(Operation::Compare) && relation == Relation::Equal && operands.size() == 2 && tolerance == 0 &&
           std::ranges::all_of(operands, [](const Expression& side) {
               return side.is(Operation::Blank) && !side.isNegated() && side.left().isColumn();
           });
}

bool Expression::isFormula() const {
    return is(Operation::Compare) && relation == Relation::Equal && left().isColumn() && computes() &&
           right().has(Operation::Column);
}

bool Expression::computes() const {
    return is(Operation::Multiple) ||
           (is(Operation::Compare) && left().type != ValueType::Text &&
            (tolerance > 0 || !left().operands.empty() || !right().operands.empty()));
}

bool Expression::has(const std::function<bool(const Expression&)>& isSo) const {
    return isSo(*this) ||
           std::ranges::any_of(operands, [&](const Expression& each) { return each.has(isSo); });
}

bool Expression::has(Operation wanted) const {
    return has([wanted](const Expression& part) { return part.is(wanted); });
}

void Expression::forEachPart(const std::function<void(const Expression&)>& visit) const {
    visit(*this);
    for (const Expression& operand : operands)
        operand.forEachPart(visit);
}

void Expression::changeEachPart(const std::function<void(Expression&)>& change) {
    for (Expression& operand : operands)
        operand.changeEachPart(change);
    change(*this);
}

bool Expression::operator==(const Expression& other) const {
    const auto structureOf = [](const Expression& each) {
        return std::tie(each.operation, each.relation, each.secondRelation, each.isInverse, each.isRelative,
                        each.number, each.column, each.function, each.tolerance, each.name, each.operands);
    };
    return structureOf(*this) == structureOf(other);
}

double labelNumber(std::string_view label) {
    const std::optional<std::string> joined = composed(label);
    return -0x1p52 -
           static_cast<double>(std::hash<std::string_view>()(labelKey(joined ? *joined : label)) >> 13U);
}

std::vector<std::size_t> columnsOf(std::span<const Expression> expressions) {
    std::vector<std::size_t> columns;
    for (const Expression& expression : expressions)
        expression.forEachPart([&](const Expression& part) {
            if (part.isColumn() && std::ranges::count(columns, part.column) == 0)
                columns.push_back(part.column);
        });
    return columns;
}

bool isWellFormed(const Expression& expression) {
    return !expression.has([](const Expression& part) {
        return !hasItsOperands(part) || part.type > ValueType::Truth || part.relation > Relation::Unequal ||
               !std::isfinite(part.number) || !(part.tolerance >= 0) ||
               (!part.is(Operation::Window) &&
                std::ranges::count(part.operands, Operation::List, &Expression::operation) > 0);
    });
}

} // namespace fenceline
