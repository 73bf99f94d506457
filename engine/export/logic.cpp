#include "engine/export/logic.h"

#include "engine/measure/row_tests.h"
#include "engine/model/dates.h"

#include <fmt/ranges.h>
#include <set>

namespace fenceline {
namespace {

using Type = Expression::Type;

template <typename... Parts>
std::string filled(std::string_view pattern, const Parts&... parts) {
    return fmt::format(fmt::runtime(pattern), parts...);
}

/// Of its largest number or column. The factors of a product say little about that.
double sizeOf(const Expression& expression, const CodedTable& table, bool entersProducts) {
    double size = expression.isColumn() && table[expression.column].extent.count > 0
                      ? table[expression.column].extent.magnitude()
                      : std::abs(expression.number);
    for (const Expression& operand : expression.operands)
        if (entersProducts || expression.type != Type::Product)
            size = std::max(size, sizeOf(operand, table, entersProducts));
    return size;
}

/// What a check lets the test be missed by in the largest row, for the error of doubles.
double errorOf(const Test& test, const CodedTable& table) {
    const auto isInexact = [&](const Expression& part) {
        const auto divides =
            part.type == Type::Product && std::ranges::any_of(part.operands, &Expression::isInverse);
        return divides || !isWhole(part.number) || (part.isColumn() && !table[part.column].extent.whole);
    };
    if (!test.computes() || (!test.left.has(isInexact) && !test.right.has(isInexact) && !test.isRelative))
        return 0;
    double size = 0;
    for (const bool entersProducts : {false, true})
        if (size == 0)
            size =
                std::max(sizeOf(test.left, table, entersProducts), sizeOf(test.right, table, entersProducts));
    return decimal(1, decade(size) + 1 + decade(computingError));
}

void addGuards(const Expression& expression, const Logic& logic, Logic::Texts& guards) {
    if (expression.isColumn())
        guards.push_back(logic.isKnown(expression.column));
    for (const Expression& operand : expression.operands) {
        if (expression.type != Type::Total)
            addGuards(operand, logic, guards);
        if (expression.type == Type::Product && operand.isInverse && operand.has(&Expression::isColumn))
            guards.push_back(
                filled(logic.negation, filled(logic.comparison, logic.value(operand), logic.equal,
                                              logic.value(Expression::ofNumber(0)))));
    }
}

} // namespace

std::string Logic::allOf(Texts parts) const {
    // SQLite nests each further part one deeper.
    if (const auto half = parts.begin() + std::ssize(parts) / 2; parts.size() > 64)
        return allOf({allOf({parts.begin(), half}), allOf({half, parts.end()})});
    return parts.size() == 1 ? parts[0]
                             : fmt::format("{}{}{}", all.open, fmt::join(parts, all.separator), all.close);
}

std::string Logic::implied(const Texts& conditions, const std::string& consequence) const {
    Texts needed;
    std::set<std::string_view> seen{""};
    for (const std::string& condition : conditions)
        if (seen.insert(condition).second)
            needed.push_back(condition);
    return needed.empty() ? consequence : filled(implication, allOf(needed), consequence);
}

Logic::Texts Logic::guardsOf(const Test& test) const {
    Texts guards;
    if (test.type != Test::Type::Blank)
        for (const Expression* side : {&test.left, &test.right})
            addGuards(*side, *this, guards);
    return guards;
}

std::string Logic::compared(const Test& test) const {
    const auto number = [this](double each) { return value(Expression::ofNumber(each)); };
    const std::string left = value(test.left);
    std::string right = value(test.right);
    if (test.type == Test::Type::Multiple)
        right = filled(operation, right, '*', filled(rounded, filled(operation, left, '/', right)));
    const bool isStrict = test.relation == Relation::Less || test.relation == Relation::More;
    const double error = errorOf(test, *table) * (isStrict ? -1 : 1);
    const double room = roundToDigits(error + (test.isRelative ? 0 : test.tolerance), 15);
    const bool isEquation = test.relation == Relation::Equal || test.isNegated();
    const std::string_view sign = relationSigns.at(static_cast<std::size_t>(test.relation));
    if (room == 0 && !test.isRelative)
        return filled(comparison, left, isEquation ? equal : sign, right);
    std::string slack = number(room);
    if (test.isRelative)
        slack = filled(
            operation,
            filled(operation, number(roundToDigits(test.tolerance / 100, 15)), '*', filled(absolute, right)),
            '+', slack);
    if (isEquation)
        return filled(comparison,
                      filled(absolute, filled(operation, left, '-',
                                              test.right.type == Type::Sum ? filled(group, right) : right)),
                      "<=", slack);
    return filled(comparison, left, sign,
                  filled(operation, right, test.relation < Relation::Equal ? '+' : '-', slack));
}

std::string Logic::truthOf(const Test& test) const {
    std::string text;
    if (test.type == Test::Type::Blank)
        text = isBlank(test.left.column);
    else
        text = test.type == Test::Type::Among ? isAmong(test) : compared(test);
    return test.isNegated() ? filled(negation, text) : text;
}

std::string Logic::keeps(const Law& law) const {
    if (law.overArrays())
        return keeps(*law.overArrays());
    Texts conditions;
    for (const Test& condition : law.conditions) {
        std::ranges::move(guardsOf(condition), std::back_inserter(conditions));
        conditions.push_back(truthOf(condition));
    }
    Texts tests;
    for (const Test& test : law.tests)
        tests.push_back(implied(guardsOf(test), truthOf(test)));
    return implied(conditions, allOf(tests));
}

std::optional<Expression> valueOfLabel(std::string_view label, ColumnType type) {
    if (const auto date = type == ColumnType::Date ? parseDate(label) : std::nullopt;
        date && !std::isnan(date->days.back()))
        return Expression{Type::Date, date->days.back()};
    const std::optional<double> number = parseNumber(label);
    return number ? std::optional(Expression::ofNumber(*number)) : std::nullopt;
}

std::string labelAsRead(std::string_view label, const Conventions& conventions) {
    const std::optional<double> number = parseNumber(label);
    if (number && Spelling::of(label, *number).isKnown() && (!conventions.keepsZeros || isWhole(*number)))
        return numberText(*number);
    return std::string(labelKey(label));
}

std::string wrappedList(std::span<const std::string> items, std::string_view indent) {
    constexpr std::size_t widest = 100;
    std::string text;
    for (std::size_t lineStart = 0; const std::string& item : items) {
        const bool breaks = text.empty() || text.size() - lineStart + item.size() > widest;
        lineStart = breaks ? text.size() : lineStart;
        text +=
            fmt::format("{}{}{}{}", text.empty() ? "" : ",", breaks ? '\n' : ' ', breaks ? indent : "", item);
    }
    return text;
}

LawColumns::LawColumns(const Result& result) : names(result.columns), positions(result.positions) {
    std::vector<RowList> lists;
    for (const Finding& finding : result.laws)
        lists.push_back(columnsOf(*finding.law));
    used = unitedAll(lists);
    for (const std::size_t column : positions)
        places_.emplace(column, places_.size());
    for (std::size_t place = 0; place < names.size(); ++place)
        fields.emplace_back(result.field(place)).type = ColumnType::Number;
    for (const std::size_t column : used)
        if (places_.emplace(column, positions.size()).second) {
            fields.push_back((*result.table)[column].field());
            positions.push_back(column);
            names.push_back(result.table->names()[column]);
        }
    RowList ofLaws(used.size());
    std::ranges::transform(used, ofLaws.begin(), std::bind_front(&LawColumns::placeOf, this));
    read = unitedAll(std::array{usedColumns(result.constraints()), ofLaws});
}

std::size_t LawColumns::placeOf(std::size_t column) const {
    return places_.at(column);
}

Logic solverLogic(const LawVariables& all, const Result& result, std::string_view negation) {
    return {.table = result.table.get(),
            .isKnown =
                [&all, negation](std::size_t column) {
                    const std::string& blank = all.variables.at(column).blank;
                    return blank.empty() ? blank : fmt::format(fmt::runtime(negation), blank);
                },
            .isBlank = [&all](std::size_t column) { return all.variables.at(column).blank; },
            .negation = negation};
}

std::optional<std::string> literalOf(const LawVariables::Variable& variable, const std::string& label,
                                     const Logic& logic) {
    if (!variable.type.empty())
        return variable.members.at(label);
    const std::optional<Expression> value = valueOfLabel(label, variable.column->type);
    return value ? std::optional(logic.value(*value)) : std::nullopt;
}

} // namespace fenceline
