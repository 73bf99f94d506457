#include "engine/model/grammar.h"

#include "engine/model/expression_parser.h"

#include <algorithm>
#include <utility>

namespace fenceline {
namespace {

void readList(ExpressionParser& parser, Parameter& parameter, std::size_t level = 0) {
    const std::size_t start = parser.position();
    if (!parser.take({"["}) || level == mostDimensions)
        parser.expect("a list such as [4, 2, 5], at most three deep");
    parameter.shape.resize(std::max(parameter.shape.size(), level + 1));
    std::size_t count = 0;
    do {
        ++count;
        if (parameter.values.empty() ? parser.at("[") : level + 1 < parameter.shape.size())
            readList(parser, parameter, level + 1);
        else
            parameter.values.push_back(parser.take({"-"}) ? -parser.wholeNumber() : parser.wholeNumber());
    } while (parser.take({","}));
    if (!parser.take({"]"}))
        parser.expect("a comma or ]");
    if (std::size_t& size = parameter.shape[level];
        std::exchange(size, size == 0 ? count : size) != 0 && size != count)
        parser.fail("The lists are not all equally long", start);
}

std::shared_ptr<const IndexedRule> ruleOverArrays(ExpressionParser& parser, const CellIndex& cells) {
    const std::size_t start = parser.position();
    IndexedRule rule{parser.expression()};
    for (bool hasMore = parser.takeWord("with"); hasMore; hasMore = parser.take({","})) {
        Parameter& parameter = rule.parameters[parser.name()] = {};
        if (!parser.take({"="}))
            parser.expect("=");
        readList(parser, parameter);
    }
    try {
        ground(rule, cells);
    } catch (const Error& error) {
        parser.fail(error.what(), start);
    }
    return std::make_shared<const IndexedRule>(std::move(rule));
}

std::vector<Expression> partsOf(Operation operation, Expression whole) {
    return whole.is(operation) ? std::move(whole.operands) : std::vector{std::move(whole)};
}

Law keyOrLookup(ExpressionParser& parser, Expression first) {
    Law law{.type = Law::Type::Key, .key = partsOf(Operation::List, std::move(first))};
    while (parser.take({","}))
        law.key.push_back(parser.sum());
    if (parser.takeWord("determines") || parser.takeWord("determine")) {
        law.type = Law::Type::Lookup;
        std::vector<Expression> values;
        do {
            if (const Expression& value = values.emplace_back(parser.sum());
                std::ranges::count(law.key, value) > 0)
                blame("A column cannot determine itself", law.key[0], value);
        } while (parser.take({","}));
        law.value = values.size() == 1 ? values[0] : Expression::of(Operation::List, values);
    } else if (!parser.takeVerb() || !parser.takeWord("unique")) {
        parser.expect("<=, >= or =");
    }
    if (law.key.size() > widestKey)
        blame("A key has one or two columns", law.key[0], law.key.back());
    for (const Expression& side : law.sides())
        if (side.is(Operation::Label))
            parser.as(ValueType::Number, side);
    return law;
}

Law lawFrom(ExpressionParser& parser, const Vocabulary& vocabulary) {
    const std::size_t start = parser.position();
    parser.isOverArrays = vocabulary.cells != nullptr && vocabulary.cells->hasArrays() && parser.hasElement();
    if (parser.isOverArrays) {
        std::shared_ptr<const IndexedRule> rule = ruleOverArrays(parser, *vocabulary.cells);
        if (!isStatement(*rule))
            parser.fail("Expected something that is true or false of the cells", start);
        return Law::over(std::move(rule));
    }
    Expression whole = parser.expression();
    Law law;
    if (whole.type != ValueType::Truth || parser.atWord("determines") || parser.atUnique())
        law = keyOrLookup(parser, std::move(whole));
    else if (whole.is(Operation::Implies))
        law = Law::of(partsOf(Operation::And, whole.right()), partsOf(Operation::And, whole.left()));
    else
        law = Law::of(partsOf(Operation::And, std::move(whole)));
    for (const Expression& part : law.expressions())
        if (!part.has(Operation::Column))
            blame("Expected a name", part.operands.empty() ? part : part.left(),
                  part.operands.empty() ? part : part.right());
    return law;
}

} // namespace

std::vector<Statement> readStatements(std::string_view text, Vocabulary& vocabulary) {
    ExpressionParser parser(Scanner(text), vocabulary);
    std::vector<Statement> all;
    while (!parser.isDone()) {
        if (parser.takeEnd())
            continue;
        const std::size_t start = parser.position();
        Law law = lawFrom(parser, vocabulary);
        all.push_back({std::move(law), parser.since(start), start});
        if (!parser.takeEnd())
            parser.expect("+, - or the end");
    }
    if (all.empty())
        parser.expect("a constraint");
    return all;
}

Expression readExpression(Scanner scanner, Vocabulary& vocabulary) {
    ExpressionParser parser(scanner, vocabulary);
    Expression expression = parser.expression();
    if (!parser.isDone())
        parser.expect("+, - or the end");
    return expression;
}

std::shared_ptr<const IndexedRule> readIndexed(std::string_view text, const CellIndex& cells) {
    Vocabulary vocabulary{.cells = &cells};
    ExpressionParser parser(Scanner(text), vocabulary);
    parser.isOverArrays = true;
    return ruleOverArrays(parser, *vocabulary.cells);
}

} // namespace fenceline
