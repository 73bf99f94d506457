#include "engine/model/law_text.h"

#include "engine/model/dates.h"
#include "engine/model/indexed.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace fenceline {
namespace {

using Type = Expression::Type;

std::string nameText(std::size_t column, Names names) {
    const std::string& name = names[column];
    return isAlike(name, "if") || isAlike(name, "and") || isAlike(name, "then") ? inQuotes(name)
                                                                                : quotedName(name);
}

std::string listText(std::span<const std::size_t> columns, Names names) {
    std::string text;
    for (const std::size_t column : columns)
        text += (text.empty() ? "" : ", ") + nameText(column, names);
    return text;
}

std::string amongText(const Test& test, Names names) {
    const std::string column = nameText(test.left.column, names);
    // A label that is also a column's name is one only within braces.
    if (test.labels.size() == 1 && !findName(names, test.labels[0]))
        return fmt::format("{} {} {}", column, test.isNegated() ? "!=" : "=", inQuotes(test.labels[0]));
    std::vector<std::string> labels(test.labels.size());
    std::ranges::transform(test.labels, labels.begin(), inQuotes);
    return fmt::format("{} {} {{{}}}", column, test.isNegated() ? "not in" : "in", fmt::join(labels, ", "));
}

std::string testText(const Test& test, Names names) {
    if (test.indexed)
        return indexedText(*test.indexed);
    if (test.type == Test::Type::Among)
        return amongText(test, names);
    const std::string left = expressionText(test.left, names);
    const std::string right = expressionText(test.right, names);
    if (test.type == Test::Type::Multiple)
        return fmt::format("{} is {}a multiple of {}", left, test.isNegated() ? "not " : "", right);
    const std::string within =
        fmt::format(" (within {}{})", numberText(test.tolerance), test.isRelative ? "%" : "");
    return fmt::format("{} {} {}{}", left, relationSigns.at(static_cast<std::size_t>(test.relation)), right,
                       test.tolerance > 0 ? within : "");
}

} // namespace

std::string Arithmetic::text(const Expression& expression) const {
    if (expression.type == Type::Total)
        return total(expression.operands);
    if (expression.operands.empty())
        return leaf(expression);
    const bool isSum = expression.type == Type::Sum;
    std::string all;
    for (const Expression& operand : expression.operands) {
        if (!isSum && operand.isInverse && !reciprocal.empty() && operand.has(&Expression::isColumn)) {
            all += fmt::format("*{}({})", reciprocal, text(operand));
            continue;
        }
        if (all.empty())
            all = operand.isInverse ? "-" : "";
        else if (isSum)
            all += operand.isInverse ? " - " : " + ";
        else
            all += operand.isInverse ? '/' : '*';
        const bool isLoose = operand.type == Type::Sum || (!isSum && operand.type == Type::Product) ||
                             (operand.type == Type::Number && operand.number < 0);
        all += isLoose ? '(' + text(operand) + ')' : text(operand);
    }
    return all;
}

std::string dateLiteral(double days) {
    return isoText(days, {.hasDate = true, .hasTime = !isWhole(days)});
}

std::string expressionText(const Expression& expression, Names names) {
    const auto leaf = [names](const Expression& each) {
        if (each.isColumn())
            return nameText(each.column, names);
        return each.type == Expression::Type::Date ? dateLiteral(each.number) : numberText(each.number);
    };
    const auto total = [names](std::span<const Expression> parts) {
        std::vector<std::size_t> columns(parts.size());
        std::ranges::transform(parts, columns.begin(), &Expression::column);
        return fmt::format("sum({})", listText(columns, names));
    };
    return Arithmetic{leaf, total}.text(expression);
}

std::string testsText(std::span<const Test> tests, Names names) {
    std::vector<std::string> parts;
    for (auto next = tests.begin(); next != tests.end();) {
        const Test& first = *next;
        std::vector<std::size_t> blanks;
        for (; next != tests.end() && next->type == Test::Type::Blank && next->relation == first.relation;
             ++next)
            blanks.push_back(next->left.column);
        parts.push_back(blanks.empty() ? testText(*next++, names)
                                       : fmt::format("{} {} {}", listText(blanks, names),
                                                     blanks.size() == 1 ? "is" : "are",
                                                     first.isNegated() ? "present" : "blank"));
    }
    return fmt::format("{}", fmt::join(parts, " and "));
}

std::string lawText(const Law& law, Names names) {
    const std::string key =
        fmt::format(fmt::runtime(law.key.size() > 1 ? "({})" : "{}"), listText(law.key, names));
    if (law.type != Law::Type::Tests)
        return key +
               (law.type == Law::Type::Key ? " is unique" : " determines " + nameText(law.value, names));
    const std::string tests = testsText(law.tests, names);
    return law.conditions.empty() ? tests
                                  : fmt::format("if {} then {}", testsText(law.conditions, names), tests);
}

} // namespace fenceline
