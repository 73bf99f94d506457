#include "engine/model/law.h"

#include "engine/model/indexed.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fenceline {
namespace {

using Type = Expression::Type;

void note(std::size_t column, std::vector<std::size_t>& columns) {
    if (std::ranges::count(columns, column) == 0)
        columns.push_back(column);
}

void note(const Expression& expression, std::vector<std::size_t>& columns) {
    if (expression.isColumn())
        note(expression.column, columns);
    for (const Expression& operand : expression.operands)
        note(operand, columns);
}

void note(const Test& test, std::vector<std::size_t>& columns) {
    note(test.left, columns);
    note(test.right, columns);
}

bool isDamaged(const Expression& part) {
    return part.type > Type::Total || part.operands.empty() != (part.type < Type::Sum) ||
           !std::isfinite(part.number) ||
           (part.type == Type::Total && !std::ranges::all_of(part.operands, &Expression::isColumn));
}

bool isComplete(const Test& test) {
    const bool hasSubject =
        test.type == Test::Type::Comparison ? !columnsOf(test).empty() : test.left.isColumn();
    return hasSubject && test.type <= Test::Type::Multiple && test.relation <= Relation::Unequal &&
           test.labels.empty() != (test.type == Test::Type::Among) && test.tolerance >= 0 &&
           !test.left.has(isDamaged) && !test.right.has(isDamaged);
}

} // namespace

Expression Expression::of(Type type, std::vector<Expression> operands) {
    if (operands.size() == 1 && !operands[0].isInverse && type != Type::Total)
        return std::move(operands[0]);
    return {.type = type, .operands = std::move(operands)};
}

Expression Expression::inverse() const {
    Expression other = *this;
    other.isInverse = !isInverse;
    return other;
}

bool Expression::has(const std::function<bool(const Expression&)>& isSo) const {
    return isSo(*this) ||
           std::ranges::any_of(operands, [&](const Expression& each) { return each.has(isSo); });
}

Test Test::over(std::shared_ptr<const IndexedRule> rule) {
    return {.type = Type::Indexed, .indexed = std::move(rule)};
}

Test Test::comparison(Expression left, Relation relation, Expression right) {
    return {Type::Comparison, std::move(left), relation, std::move(right)};
}

Test Test::among(std::size_t column, std::vector<std::string> labels) {
    return {.type = Type::Among, .left = Expression::ofColumn(column), .labels = std::move(labels)};
}

Test Test::blank(std::size_t column) {
    return {Type::Blank, Expression::ofColumn(column)};
}

Test Test::negated() const {
    constexpr std::array opposites{Relation::AtLeast, Relation::More,   Relation::Unequal,
                                   Relation::Less,    Relation::AtMost, Relation::Equal};
    Test other = *this;
    other.relation = opposites.at(static_cast<std::size_t>(relation));
    return other;
}

bool Test::isFormula() const {
    return type == Type::Comparison && relation == Relation::Equal && left.isColumn() && computes() &&
           right.has(&Expression::isColumn);
}

bool Test::computes() const {
    return type == Type::Multiple || tolerance > 0 || !left.operands.empty() || !right.operands.empty();
}

Law Law::of(std::vector<Test> tests, std::vector<Test> conditions) {
    return {Type::Tests, std::move(conditions), std::move(tests)};
}

Law Law::ofKey(std::vector<std::size_t> key) {
    return {.type = Type::Key, .key = std::move(key)};
}

Law Law::ofLookup(std::vector<std::size_t> key, std::size_t value) {
    return {.type = Type::Lookup, .key = std::move(key), .value = value};
}

bool Law::isAboutSingleColumns() const {
    return type == Type::Tests && conditions.empty() && overArrays() == nullptr &&
           std::ranges::all_of(tests, [](const Test& test) { return columnsOf(test).size() == 1; });
}

bool isWellFormed(const Law& law, std::size_t width) {
    const auto isWithin = [width](std::size_t column) { return column < width; };
    if (!std::ranges::all_of(columnsOf(law), isWithin) || law.type > Law::Type::Key)
        return false;
    if (law.overArrays())
        return law.type == Law::Type::Tests && law.tests.size() == 1 && law.conditions.empty();
    if (law.type == Law::Type::Tests)
        return law.key.empty() && !law.tests.empty() && std::ranges::all_of(law.tests, isComplete) &&
               std::ranges::all_of(law.conditions, isComplete);
    return !law.key.empty() && law.key.size() <= widestKey && law.tests.empty() && law.conditions.empty() &&
           law.entries.size() % (law.key.size() + 1) == 0;
}

std::vector<std::size_t> columnsOf(const Expression& expression) {
    std::vector<std::size_t> columns;
    note(expression, columns);
    return columns;
}

std::vector<std::size_t> columnsOf(const Test& test) {
    if (test.indexed)
        return test.indexed->columns;
    std::vector<std::size_t> columns;
    note(test, columns);
    return columns;
}

std::vector<std::size_t> columnsOf(const Law& law) {
    if (law.overArrays())
        return law.overArrays()->columns;
    std::vector<std::size_t> columns = law.key;
    if (law.type == Law::Type::Lookup)
        note(law.value, columns);
    for (const std::vector<Test>* tests : {&law.conditions, &law.tests})
        for (const Test& test : *tests)
            note(test, columns);
    return columns;
}

} // namespace fenceline
