#include "engine/model/parse.h"

#include "engine/model/expression_parser.h"
#include "engine/model/functions.h"
#include "engine/model/number.h"
#include "engine/model/rewrite.h"
#include "engine/model/sum.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fenceline {
namespace {

/// Each factor of a curve may wrap all that came before it.
constexpr int mostFactors = 50;

Sum inRange(Sum value, const Expression& first, const Expression& last) {
    if (!value.isInRange())
        blame("A number is too large or too small", first, last);
    return value;
}

Sum multiplied(const Sum& first, const Sum& second) {
    if (first.isNumber() || second.isNumber())
        return first.isNumber() ? second.times(first) : first.times(second);
    return Sum::ofCurve(Primitive::Product, first, second);
}

Sum sumOf(const Expression& expression);

Sum productOf(const Expression& product) {
    Sum total = sumOf(product.operands[0]);
    int factors = 0;
    for (const Expression& operand : std::span(product.operands).subspan(1)) {
        const Sum next = sumOf(operand);
        if (operand.isInverse && next.isNumber() && next.constant() == 0)
            blame("Division by 0", product, operand);
        if (operand.isInverse && next.isNumber())
            total = total.over(next);
        else
            total = multiplied(total, operand.isInverse ? Sum::ofCurve(Primitive::Reciprocal, next) : next);
        if (!isLinear(total.form()) && ++factors > mostFactors)
            blame(fmt::format("There are more than {} factors", mostFactors), product, operand);
        total = inRange(total, product, operand);
    }
    return total;
}

/// Nothing unless it is one of the curves' functions.
std::optional<Primitive> primitiveOf(const Function& function) {
    const auto* found = std::ranges::find(primitiveNames, function.name);
    return found == primitiveNames.end()
               ? std::nullopt
               : std::optional(static_cast<Primitive>(found - primitiveNames.begin()));
}

Sum powerOf(const Expression& call) {
    const Sum base = sumOf(call.left());
    Sum total = base;
    for (int factors = 1; factors < std::abs(call.right().number); ++factors)
        total = inRange(multiplied(total, base), call, call);
    if (call.right().number > 0)
        return total;
    if (total.isNumber() && total.constant() == 0)
        blame("Division by 0", call, call);
    return total.isNumber() ? Sum::ofNumber(1).over(total) : Sum::ofCurve(Primitive::Reciprocal, total);
}

Sum callOf(const Expression& call) {
    if (isWholePower(call))
        return powerOf(call);
    const std::optional<Primitive> primitive = primitiveOf(*call.function);
    if (!primitive)
        return sumOf(substituted(*call.function->definitionTree(), call.operands));
    const Sum argument = sumOf(call.left());
    return argument.isNumber() ? Sum::ofNumber(apply(*primitive, argument.argument().offset, 0))
                               : Sum::ofCurve(*primitive, argument);
}

bool isCurvePart(const Expression& part) {
    if (!part.is(Operation::Call))
        return part.type != ValueType::Text && (part.is(Operation::Number) || part.isColumn() ||
                                                part.is(Operation::Add) || part.is(Operation::Multiply));
    const Expression* definition = part.function->definitionTree();
    return isWholePower(part) || primitiveOf(*part.function) ||
           (definition != nullptr && isSumOfTerms(*definition));
}

Sum sumOf(const Expression& expression) {
    if (!isCurvePart(expression))
        blame(expression.is(Operation::Total)
                  ? "Write this sum with +"
                  : "Expected only +, -, *, /, whole powers, sin, cos, exp, log, sqrt or sigmoid here",
              expression, expression);
    Sum total;
    switch (expression.operation) {
    case Operation::Column: return Sum::ofTerm({expression.column, 1});
    case Operation::Multiply: return productOf(expression);
    case Operation::Call: return inRange(callOf(expression), expression, expression);
    case Operation::Add:
        for (const Expression& term : expression.operands)
            total = inRange(term.isInverse ? total.minus(sumOf(term)) : total.plus(sumOf(term)), expression,
                            term);
        return total;
    default: return inRange(Sum::ofNumber(expression.number), expression, expression);
    }
}

/// The first value past the bound that the form can take, if it moves in steps. Otherwise the bound.
double nextValue(const Form& form, double bound, double direction, const std::vector<bool>& whole) {
    const auto isStepped = [&](const Term& term) {
        return !term.curve && term.column < whole.size() && whole[term.column];
    };
    if (!std::ranges::all_of(form, isStepped))
        return bound;
    int exponent = std::min(lastDigit(bound), 0);
    for (const Term& term : form)
        exponent = std::min(exponent, lastDigit(term.coefficient));
    const auto units = [exponent](double value) { return std::round(value / decimal(1, exponent)); };
    std::int64_t step = 0;
    for (const Term& term : form) {
        if (!(std::abs(units(term.coefficient)) < 1e15 && std::abs(units(bound)) < 1e15))
            return bound;
        step = std::gcd(step, static_cast<std::int64_t>(units(term.coefficient)));
    }
    const auto size = static_cast<double>(step);
    return decimal(direction * size * (std::floor(direction * units(bound) / size) + 1), exponent) + 0.0;
}

Constraint constraintOf(const Expression& test, const std::vector<bool>& whole,
                        const std::function<double(const Form&)>& strictMargin) {
    const Sum difference = inRange(sumOf(test.left()).minus(sumOf(test.right())), test.left(), test.right());
    if (difference.isNumber())
        blame("Expected a name that does not cancel out", test.left(), test.right());
    double bound = 0 - difference.constant();
    if (test.relation == Relation::Less || test.relation == Relation::More) {
        const double direction = test.relation == Relation::Less ? -1 : 1;
        const double next = nextValue(difference.form(), bound, direction, whole);
        bound = next == bound && strictMargin
                    ? roundToDigits(bound + direction * strictMargin(difference.form()), 15)
                    : next;
    }
    return {difference.form(), test.relation < Relation::Equal ? -infinity : bound,
            test.relation > Relation::Equal ? infinity : bound, test.tolerance};
}

void extend(std::vector<Constraint>& chain, Constraint next) {
    if (!chain.empty() && chain.back().form == negated(next.form) &&
        chain.back().tolerance == next.tolerance) {
        const double lower = std::max(chain.back().lower, 0 - next.upper);
        const double upper = std::min(chain.back().upper, 0 - next.lower);
        if (lower <= upper) {
            chain.back() = {chain.back().form, lower, upper, next.tolerance};
            return;
        }
    }
    chain.push_back(std::move(next));
}

std::vector<Constraint> constraintsIn(std::string_view text, Vocabulary& vocabulary,
                                      const std::vector<bool>& whole) {
    std::vector<Constraint> all;
    for (const Statement& statement : readStatements(text, vocabulary))
        std::ranges::move(constraintsOf(statement, whole), std::back_inserter(all));
    return all;
}

} // namespace

std::size_t NamedConstraints::fieldOf(const std::string& name) {
    const std::size_t place = std::ranges::find(fields, name, &ModelColumn::name) - fields.begin();
    if (place == fields.size())
        fields.push_back({name});
    return place;
}

NamedConstraints parseConstraints(std::string_view text) {
    Vocabulary vocabulary;
    std::vector<Constraint> constraints = constraintsIn(text, vocabulary, {});
    return {std::move(vocabulary.names), std::move(constraints)};
}

std::vector<Constraint> parseConstraintsOn(Names columns, std::string_view text,
                                           const std::vector<bool>& whole) {
    Vocabulary vocabulary{{columns.begin(), columns.end()}};
    return constraintsIn(text, vocabulary, whole);
}

std::vector<Constraint> constraintsOf(const Statement& statement, const std::vector<bool>& whole,
                                      const std::function<double(const Form&)>& strictMargin) {
    const Law& law = statement.law;
    const auto isBound = [](const Expression& test) {
        return test.is(Operation::Compare) && !test.isNegated() && !test.isRelative;
    };
    if (law.tests.empty() || !law.conditions.empty() || !std::ranges::all_of(law.tests, isBound))
        throw ParseError("Expected a comparison with <=, >= or =", statement.position,
                         statement.wording.size());
    std::vector<Constraint> chain;
    for (const Expression& test : law.tests)
        extend(chain, constraintOf(test, whole, strictMargin));
    std::ranges::transform(chain, chain.begin(), upright);
    return chain;
}

Objective parseObjective(Names columns, std::string_view text, bool maximises) {
    Scanner scanner(text);
    if (scanner.take({"maximise ", "maximize ", "Maximise ", "Maximize "}))
        maximises = true;
    else if (scanner.take({"minimise ", "minimize ", "Minimise ", "Minimize "}))
        maximises = false;
    Vocabulary vocabulary{{columns.begin(), columns.end()}};
    const Sum typed = sumOf(readExpression(scanner, vocabulary));
    if (typed.isNumber())
        throw ParseError("Expected a name in the objective", 0, text.size());
    const auto [form, constant] = typed.argument();
    return {form, constant, maximises};
}

Law parseLaw(std::span<const ModelColumn> columns, std::string_view text, const CellIndex* cells,
             const Sheets* sheets) {
    Vocabulary vocabulary{.isTrusted = true, .cells = cells, .sheets = sheets};
    for (const ModelColumn& column : columns) {
        vocabulary.names.push_back(column.name);
        vocabulary.types.push_back(column.type);
    }
    const std::vector<Statement> statements = readStatements(text, vocabulary);
    if (statements.size() > 1 || vocabulary.names.size() > columns.size())
        throw ParseError("Expected one rule on the listed columns", 0, text.size());
    return statements[0].law;
}

bool isSumOfTerms(const Expression& expression) {
    return !expression.has(std::not_fn(isCurvePart));
}

} // namespace fenceline
