// What starts with a name: a column, an element, a call or a loop.

#include "engine/model/expression_parser.h"
#include "engine/model/functions.h"
#include "engine/model/printer.h"

#include <algorithm>

namespace fenceline {
namespace {

constexpr std::size_t mostNames = 1000;

/// The one that shares most pairs of neighbouring letters with the word.
const std::string& closestName(Names names, std::string_view word) {
    return *std::ranges::max_element(names, {}, [word](const std::string& name) {
        double shared = 0;
        for (std::size_t place = 0; place + 1 < word.size(); ++place)
            shared += name.find(word.substr(place, 2)) == std::string::npos ? 0 : 1;
        return (shared + (name.starts_with(word.substr(0, 1)) ? 1 : 0)) /
               static_cast<double>(name.size() + word.size());
    });
}

/// As in sum(i in 1..9).
bool atRange(Scanner ahead) {
    return ahead.take({"("}) && ahead.atName() && !ahead.name().empty() && ahead.takeWord("in") &&
           !ahead.at("{");
}

} // namespace

Expression ExpressionParser::named() {
    const std::size_t start = position();
    if (atOtherSheet())
        expect("another sheet's column only after a column and 'in', or in lookup(column, Sheet!key, "
               "Sheet!value)");
    const bool isQuoted = at("\"");
    std::string word = name(isOverArrays);
    if (!isQuoted && at("(") && !at("(within ")) {
        if (const auto* found = std::ranges::find(loopNames, word);
            found != loopNames.end() && isOverArrays && (atRange(*this) || findFunction(word, 2) == nullptr))
            return loop(
                static_cast<Operation>(static_cast<int>(Operation::Sum) + (found - loopNames.begin())));
        if (isAlike(word, "lookup") && !isOverArrays)
            return lookup();
        return isAlike(word, "sum") ? total() : call(word, start);
    }
    return isOverArrays ? element(std::move(word), isQuoted) : column(word, isQuoted, start);
}

Expression ExpressionParser::element(std::string word, bool isQuoted) {
    Expression cell{.operation = Operation::Element, .name = std::move(word)};
    if (!take({"["})) {
        if (isQuoted && !vocabulary_.cells->has(cell.name))
            return Expression::ofLabel(cell.name);
        cell.operation =
            !isQuoted && std::ranges::count(indices_, cell.name) > 0 ? Operation::Index : cell.operation;
        return cell;
    }
    cell.isQuoted = isQuoted;
    do
        cell.operands.push_back(as(ValueType::Number, nested(&ExpressionParser::expression)));
    while (take({","}));
    if (!take({"]"}))
        expect("a comma or ]");
    if (vocabulary_.cells->holdsLabels(cell.name) && (isQuoted || !hasParameter(cell.name)))
        cell.type = ValueType::Text;
    return cell;
}

Expression ExpressionParser::column(const std::string& word, bool isQuoted, std::size_t start) {
    std::vector<std::string>& names = vocabulary_.names;
    if (word.empty())
        fail("For an empty cell, write 'is blank'", start);
    const std::optional<std::size_t> known = findName(names, word);
    if (known && (!takesNewNames_ || names[*known] == word))
        return Expression::ofColumn(*known, typeOf(*known));
    if (!takesNewNames_ && isQuoted)
        return Expression::ofLabel(word);
    if (!takesNewNames_)
        failAtName(word, start, since(start).size());
    if (names.size() == mostNames)
        fail(fmt::format("There are more than {} names", mostNames), start);
    names.push_back(word);
    return Expression::ofColumn(names.size() - 1);
}

bool ExpressionParser::atOtherSheet() const {
    Scanner ahead = *this;
    return ahead.atName() && !ahead.name().empty() && !ahead.at("!=") && ahead.take({"!"});
}

Expression ExpressionParser::otherSheet() {
    if (!atOtherSheet())
        expect("a column of another sheet, such as Customers!ID");
    const std::size_t start = position();
    Expression reference{.operation = Operation::OtherSheet, .name = name()};
    take({"!"});
    reference.operands.push_back(Expression::ofLabel(name()));
    if (const SheetColumn* column = findColumn(vocabulary_.sheets, reference)) {
        reference.type = valueTypeOf(column->type);
        return reference;
    }
    for (const Sheet& sheet : vocabulary_.sheets ? std::span(*vocabulary_.sheets) : std::span<const Sheet>())
        if (isAlike(sheet.name, reference.name))
            fail(sheet.problem.empty()
                     ? fmt::format("The sheet '{}' has no column '{}'", sheet.name, reference.left().name)
                     : fmt::format("The sheet '{}' could not be read ({})", sheet.name, sheet.problem),
                 start);
    fail(fmt::format("There is no other sheet named '{}'", reference.name), start);
}

Expression ExpressionParser::lookup() {
    take({"("});
    Expressions parts{nested(&ExpressionParser::sum)};
    if (!parts[0].isColumn())
        blame("lookup starts with a column", parts[0], parts[0]);
    while (parts.size() < 3 && take({","}))
        parts.push_back(otherSheet());
    if (parts.size() < 3 || !isAlike(parts[1].name, parts[2].name))
        expect("two columns of one sheet, as in lookup(Product, Prices!Product, Prices!Price)");
    close();
    return Expression::of(Operation::Lookup, std::move(parts));
}

Expression ExpressionParser::total() {
    take({"("});
    Expressions parts;
    do
        if (const Expression& part =
                parts.emplace_back(as(ValueType::Number, nested(&ExpressionParser::sum)));
            !part.isColumn())
            blame("sum takes columns. Use + for other terms", part, part);
    while (take({","}));
    if (atWord("by"))
        expect("a closing bracket. The sum of a group is total(x by group)");
    close();
    return Expression::of(Operation::Total, std::move(parts));
}

Expression ExpressionParser::call(std::string_view word, std::size_t start) {
    const Function* any = findFunction(word, 1);
    if (any == nullptr)
        fail(fmt::format("There is no function '{}'. To multiply, write *", word), start);
    take({"("});
    Expressions operands;
    do
        operands.push_back(any->trait == Function::Trait::OfPattern && operands.size() == 1
                               ? label()
                               : nested(&ExpressionParser::expression));
    while (take({","}));
    Expressions scope = any->acrossRows ? window(*any) : Expressions();
    close();
    const Function& function = *findFunction(word, operands.size());
    Expression whole = checked(function, std::move(operands), start);
    std::ranges::move(scope, std::back_inserter(whole.operands));
    return whole;
}

/// Its groups and its order.
ExpressionParser::Expressions ExpressionParser::window(const Function& function) {
    Expressions groups;
    for (bool hasMore = takeWord("by"); hasMore; hasMore = take({","}))
        if (const Expression& group = groups.emplace_back(nested(&ExpressionParser::sum));
            group.is(Operation::Label))
            failAtName(group.name, group.position, group.length);
    Expressions order;
    const bool isOrdered = function.trait == Function::Trait::Ordered && takeWord("order");
    if (isOrdered && !takeWord("by"))
        expect("'order by'");
    for (bool hasMore = isOrdered; hasMore; hasMore = take({","})) {
        order.push_back(as(ValueType::Number, nested(&ExpressionParser::sum)));
        order.back().isInverse = takeWord("descending");
    }
    return {Expression::of(Operation::List, std::move(groups)),
            Expression::of(Operation::List, std::move(order))};
}

Expression ExpressionParser::checked(const Function& function, Expressions operands,
                                     std::size_t start) const {
    if (!function.accepts(operands.size()))
        fail(fmt::format("{} takes {}{}", function.name,
                         counted(function.isVariadic ? 2 : function.takes.size(), "value"),
                         function.isVariadic ? " or more" : ""),
             start);
    if (isOverArrays && function.trait != Function::Trait::Whole)
        fail(fmt::format("A rule over arrays takes whole numbers, so it has no {}", function.name), start);
    for (std::size_t place = 0; place < operands.size(); ++place) {
        const ValueType own = operands[place].is(Operation::Label) ? ValueType::Number : operands[place].type;
        operands[place] = as(function.typeAt(place).value_or(own), std::move(operands[place]));
    }
    if (function.trait == Function::Trait::OfPattern)
        if (const std::string mistake = mistakeInPattern(operands.back().name); !mistake.empty())
            blame("This is no regular expression: " + mistake, operands.back(), operands.back());
    return placed(Expression::call(function, std::move(operands)), start);
}

Expression ExpressionParser::loop(Operation operation) {
    take({"("});
    const std::size_t outer = indices_.size();
    const std::size_t start = position();
    Expression whole = Expression::of(operation, {{}, Expression::ofTruth(true)});
    do {
        Expression index{.operation = Operation::Index, .name = name()};
        if (!std::ranges::all_of(index.name, [](char each) { return isLetter(each) || isDigit(each); }) ||
            !takeWord("in"))
            expect("a range such as i in 1..9");
        index.operands.push_back(nested(&ExpressionParser::sum));
        if (!take({".."}))
            expect("a range such as i in 1..9");
        index.operands.push_back(nested(&ExpressionParser::sum));
        indices_.push_back(whole.operands.emplace_back(std::move(index)).name);
    } while (indices_.size() < deepestNesting && take({","}));
    const bool isFiltered = takeWord("where");
    if (isFiltered)
        whole.operands[1] = nested(&ExpressionParser::expression);
    close();
    const Expression& body = whole.operands[0] = bracketed();
    indices_.resize(outer);
    if (operation != Operation::AllDifferent)
        as(operation == Operation::Count || operation >= Operation::Forall ? ValueType::Truth
                                                                           : ValueType::Number,
           body);
    if (operation == Operation::Lexical && (!body.is(Operation::Compare) || body.operands.size() != 2 ||
                                            body.relation == Relation::Equal || body.isNegated()))
        fail("lex takes one comparison with <, <=, >= or >", start);
    if (operation == Operation::Circuit && (whole.operands.size() > 3 || isFiltered))
        fail("circuit takes one range, and all of it", start);
    return whole;
}

ValueType ExpressionParser::typeOf(std::size_t column) const {
    return column < vocabulary_.types.size() ? valueTypeOf(vocabulary_.types[column]) : ValueType::Number;
}

void ExpressionParser::failAtName(const std::string& word, std::size_t start, std::size_t length) const {
    if (vocabulary_.names.empty())
        throw ParseError(fmt::format("There is no column '{}'", word), start, length);
    throw ParseError(fmt::format("No chosen column is named '{}'. The closest is {}", word,
                                 quotedName(closestName(vocabulary_.names, word))),
                     start, length);
}

} // namespace fenceline
