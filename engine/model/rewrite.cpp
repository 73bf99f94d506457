#include "engine/model/rewrite.h"

#include "engine/model/dates.h"
#include "engine/model/evaluator.h"
#include "engine/model/number.h"
#include "engine/model/power_product.h"

namespace fenceline {
namespace {

Expression baseOf(const Argument& base) {
    if (!base.isOneTerm())
        return expressionOf(base.form, base.offset);
    const Term& only = base.form[0];
    if (!only.curve)
        return Expression::ofColumn(only.column);
    const Primitive primitive = only.curve->primitive;
    if (primitive <= Primitive::Product || primitive == Primitive::Reciprocal)
        return expressionOf(base.form, 0);
    return called(primitiveNames.at(static_cast<std::size_t>(primitive)),
                  {expressionOf(only.curve->first.form, only.curve->first.offset)});
}

/// Without its sign.
Expression termOf(const Term& term) {
    std::vector<Expression> above;
    std::vector<Expression> below;
    if (std::abs(term.coefficient) != 1)
        above.push_back(Expression::ofNumber(std::abs(term.coefficient)));
    for (const auto& [base, exponent] : factorsOf(term))
        (exponent > 0 ? above : below)
            .push_back(std::abs(exponent) == 1
                           ? baseOf(base)
                           : called("power", {baseOf(base), Expression::ofNumber(std::abs(exponent))}));
    if (!below.empty())
        above.push_back(Expression::of(Operation::Multiply, std::move(below)).inverse());
    return Expression::of(Operation::Multiply, std::move(above));
}

} // namespace

Expression substituted(const Expression& tree, std::span<const Expression> operands) {
    Expression whole = tree.isColumn() ? operands[tree.column] : tree;
    whole.isInverse = tree.isInverse;
    for (std::size_t place = 0; place < tree.operands.size(); ++place)
        whole.operands[place] = substituted(tree.operands[place], operands);
    return whole;
}

Expression expanded(Expression part) {
    Expression other;
    std::vector<Expression> operands;
    if (part.is(Operation::Total)) {
        for (const Expression& term : part.operands)
            operands.push_back(Expression::of(Operation::Choice, {Expression::blank(term.column), {}, term}));
        other = Expression::of(Operation::Add, std::move(operands));
    } else if (part.is(Operation::Multiple)) {
        const Expression steps = Expression::of(Operation::Multiply, {part.left(), part.right().inverse()});
        const Expression nearest =
            called("floor", {Expression::of(Operation::Add, {steps, Expression::ofNumber(0.5)})});
        other = Expression::comparison(part.left(), part.relation,
                                       Expression::of(Operation::Multiply, {part.right(), nearest}));
        other.tolerance = part.tolerance;
    } else if (part.is(Operation::Among) && !part.left().isColumn()) {
        for (const Expression& value : std::span(part.operands).subspan(1))
            operands.push_back(Expression::comparison(part.left(), part.relation, value));
        other = Expression::of(part.isNegated() ? Operation::And : Operation::Or, std::move(operands));
    } else {
        return part;
    }
    other.isInverse = part.isInverse;
    return other;
}

Expression folded(Expression part) {
    const auto isNumber = [](const Expression& each) { return each.is(Operation::Number); };
    if (part.operation < Operation::Add || part.is(Operation::Window) ||
        (part.function != nullptr && part.function->onTexts != nullptr) ||
        !std::ranges::all_of(part.operands, isNumber))
        return part;
    const double value = valuesOf<1, Arithmetic::Exact>(part, OperandLanes<1>())[0];
    return std::isfinite(value) ? Expression{.type = part.type, .isInverse = part.isInverse, .number = value}
                                : part;
}

bool isWholePower(const Expression& part) {
    if (!part.calls("power") || !part.right().is(Operation::Number))
        return false;
    const double factors = std::abs(part.right().number);
    return isWhole(factors) && factors >= 1 && factors <= largestPower;
}

std::optional<Expression> valueOfLabel(std::string_view label, ValueType type) {
    if (const auto date = type == ValueType::Date ? parseDate(label) : std::nullopt;
        date && !std::isnan(date->days.back()))
        return Expression::ofDate(date->days.back());
    const std::optional<double> number = type == ValueType::Text ? std::nullopt : parseNumber(label);
    return number ? std::optional(Expression::ofNumber(*number)) : std::nullopt;
}

Expression expressionOf(const Form& form, double constant) {
    // Powers come first, and a plus in front.
    Form ordered = form;
    std::ranges::stable_sort(ordered, {}, [](const Term& term) {
        return !term.curve || term.curve->primitive > Primitive::Product;
    });
    if (const auto plus =
            std::ranges::find_if(ordered, [](const Term& term) { return term.coefficient > 0; });
        plus != ordered.end())
        std::rotate(ordered.begin(), plus, plus + 1);
    std::vector<Expression> terms;
    for (const Term& term : ordered)
        terms.emplace_back(termOf(term)).isInverse = term.coefficient < 0;
    if (constant != 0 || terms.empty())
        terms.emplace_back(Expression::ofNumber(std::abs(constant))).isInverse = constant < 0;
    return Expression::of(Operation::Add, std::move(terms));
}

} // namespace fenceline
