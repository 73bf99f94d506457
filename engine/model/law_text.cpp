#include "engine/model/law_text.h"

#include "engine/model/dates.h"
#include "engine/model/functions.h"
#include "engine/model/printer.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace fenceline {
namespace {

const Dialect& typedDialect() {
    static const Dialect dialect{{"and", {"{}", " and ", Rank::And, Rank::Not}},
                                 {"or", {"{}", " or ", Rank::Or, Rank::And}},
                                 {"not", {"not {}", "", Rank::Not, Rank::Atom}},
                                 {"implies", {"if {} then {}", "", Rank::Conditional, Rank::Or}},
                                 {"if", {"if {} then {} else {}", "", Rank::Conditional, Rank::Or}},
                                 {"div", {"{} div {}", "", Rank::Multiply, Rank::Power}},
                                 {"mod", {"{} mod {}", "", Rank::Multiply, Rank::Power}},
                                 {"power", {"{}^{}", "", Rank::Power, Rank::Atom}},
                                 {"sum", {"sum({})", ", "}}};
    return dialect;
}

/// The parts that are written in words, or that depend on the names of the columns.
struct TypedParts {
    Names names;
    const Expression& whole;

    std::optional<Printed> operator()(const Expression& part, const Printer& print) const {
        switch (part.operation) {
        case Operation::Number:
            return part.type == ValueType::Date ? std::optional(Printed{dateLiteral(part.number)})
                                                : std::nullopt;
        case Operation::Label: // One that is also a column's name is a label only within braces.
            return Printed{findName(names, part.name) ? '{' + inQuotes(part.name) + '}'
                                                      : inQuotes(part.name)};
        case Operation::Index: return Printed{part.name};
        case Operation::Column: return Printed{nameText(names[part.column])};
        case Operation::Element: return element(part, print);
        case Operation::OtherSheet:
            return Printed{quotedName(part.name) + '!' + quotedName(part.left().name)};
        case Operation::Lookup: return Printed{fmt::format("lookup({})", print.joined(part.operands, ", "))};
        case Operation::Window: return window(part, print);
        case Operation::Compare:
            return part.tiesBlanks() ? twins({&part, 1}, print) : comparison(part, print);
        case Operation::Among: return among(part, print);
        case Operation::Blank: return blanks({&part, 1}, print);
        case Operation::Multiple:
            return Printed{fmt::format("{} is {}a multiple of {}", print(part.left(), Rank::Add),
                                       part.isNegated() ? "not " : "", print(part.right())),
                           Rank::Compare};
        case Operation::And: return conjunction(part.operands, print);
        default: break;
        }
        if (!part.is(Operation::Call) || print.dialect.contains(part.function->name))
            return std::nullopt;
        return Printed{fmt::format("{}({})", part.function->name, print.joined(part.operands, ", "))};
    }

    static std::string nameText(const std::string& name) {
        constexpr std::array reserved{"if", "then", "not", "and"};
        return std::ranges::any_of(reserved, std::bind_front(isAlike, name)) ? inQuotes(name)
                                                                             : quotedName(name);
    }

    Printed element(const Expression& part, const Printer& print) const {
        if (!part.operands.empty())
            return {fmt::format("{}[{}]", nameText(part.name), print.joined(part.operands, ","))};
        const auto hidesIt = [&](const Expression& each) {
            return each.is(Operation::Index) && each.name == part.name;
        };
        return {whole.has(hidesIt) ? inQuotes(part.name) : nameText(part.name)};
    }

    static Printed window(const Expression& part, const Printer& print) {
        std::string text = fmt::format("{}({}", part.function->name, print(part.left(), Rank::Or));
        if (const std::vector<Expression>& groups = part.operands[1].operands; !groups.empty())
            text += " by " + print.joined(groups, ", ", Rank::Add);
        for (const std::vector<Expression>& order = part.right().operands; const Expression& key : order)
            text += (&key == order.data() ? " order by " : ", ") + print(key, Rank::Add) +
                    (key.isInverse ? " descending" : "");
        return {text + ')'};
    }

    static Printed comparison(const Expression& test, const Printer& print) {
        std::string text = print(test.left(), Rank::Add);
        for (std::size_t side = 1; side < test.operands.size(); ++side)
            text += fmt::format(" {} {}", relationSigns.at(static_cast<std::size_t>(test.relationAt(side))),
                                print(test.operands[side], Rank::Add));
        if (test.tolerance > 0)
            text += fmt::format(" (within {}{})", numberText(test.tolerance), test.isRelative ? "%" : "");
        return {text, Rank::Compare};
    }

    Printed among(const Expression& test, const Printer& print) const {
        const std::string subject = print(test.left(), Rank::Add);
        const std::string_view verb = test.isNegated() ? "not in" : "in";
        if (test.right().is(Operation::OtherSheet))
            return {fmt::format("{} {} {}", subject, verb, print(test.right())), Rank::Compare};
        std::vector<std::string> values;
        for (const Expression& value : std::span(test.operands).subspan(1))
            values.push_back(value.is(Operation::Label) ? inQuotes(value.name) : print(value, Rank::Add));
        if (values.size() == 1 && test.left().isColumn() && !findName(names, test.right().name))
            return {fmt::format("{} {} {}", subject, test.isNegated() ? "!=" : "=", values[0]),
                    Rank::Compare};
        return {fmt::format("{} {} {{{}}}", subject, verb, fmt::join(values, ", ")), Rank::Compare};
    }

    static Printed blanks(std::span<const Expression> tests, const Printer& print) {
        std::string subjects;
        for (const Expression& test : tests)
            subjects += (subjects.empty() ? "" : ", ") + print(test.left(), Rank::Add);
        return {fmt::format("{} {} {}", subjects, tests.size() == 1 ? "is" : "are",
                            tests[0].isNegated() ? "present" : "blank"),
                Rank::Compare};
    }

    static Printed twins(std::span<const Expression> tests, const Printer& print) {
        std::vector<Expression> sides{tests[0].left()};
        std::ranges::transform(tests, std::back_inserter(sides), &Expression::right);
        return {blanks(sides, print).text + " together", Rank::Compare};
    }

    /// Neighbouring tests for blanks in columns are written as one.
    static Printed conjunction(std::span<const Expression> tests, const Printer& print) {
        std::vector<std::string> parts;
        for (auto first = tests.begin(); first != tests.end();) {
            const auto end = std::find_if_not(first, tests.end(), [&](const Expression& test) {
                return first->tiesBlanks() ? test.tiesBlanks() && test.left() == first->left()
                                           : test.is(Operation::Blank) && test.left().isColumn() &&
                                                 test.relation == first->relation;
            });
            parts.push_back(end == first ? print(*first, Rank::Not)
                                         : (first->tiesBlanks() ? twins : blanks)({first, end}, print).text);
            first = std::max(end, first + 1);
        }
        return {fmt::format("{}", fmt::join(parts, " and ")), Rank::And};
    }
};

std::string textOf(const Expression& expression, Names names, Rank least) {
    return Printer{typedDialect(), TypedParts{names, expression}}(expression, least);
}

std::string listText(std::span<const double> values, std::span<const std::size_t> shape) {
    if (shape.empty())
        return numberText(values[0]);
    const std::size_t each = values.size() / shape[0];
    std::string text;
    for (std::size_t first = 0; first < values.size(); first += each)
        text += (first == 0 ? "[" : ", ") + listText(values.subspan(first, each), shape.subspan(1));
    return text + ']';
}

} // namespace

std::string dateLiteral(double days) {
    return isoText(days, {.hasDate = true, .hasTime = !isWhole(days)});
}

std::string expressionText(const Expression& expression, Names names) {
    return textOf(expression, names, Rank::Conditional);
}

std::string testsText(std::span<const Expression> tests, Names names) {
    return expressionText(Expression::of(Operation::And, {tests.begin(), tests.end()}), names);
}

std::string lawText(const Law& law, Names names) {
    if (law.indexed)
        return indexedText(*law.indexed);
    if (law.type == Law::Type::Tests)
        return expressionText(law.statement(), names);
    std::vector<std::string> parts;
    for (const Expression& part : law.sides())
        parts.push_back(textOf(part, names, Rank::Add));
    const std::span key = std::span(parts).first(law.key.size());
    return fmt::format(fmt::runtime(key.size() > 1 ? "({})" : "{}"), fmt::join(key, ", ")) +
           (law.type == Law::Type::Key
                ? " is unique"
                : fmt::format(" determines {}", fmt::join(std::span(parts).subspan(key.size()), ", ")));
}

std::string parameterText(const Parameter& parameter) {
    return listText(parameter.values, parameter.shape);
}

std::string indexedText(const IndexedRule& rule) {
    std::string lists;
    for (const auto& [name, parameter] : rule.parameters)
        lists += fmt::format("{} {} = {}", lists.empty() ? " with" : ",", quotedName(name),
                             parameterText(parameter));
    return expressionText(rule.phrase) + lists;
}

} // namespace fenceline
