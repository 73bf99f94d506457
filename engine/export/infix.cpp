#include "engine/export/infix.h"

#include "engine/measure/exact.h"
#include "engine/model/number.h"
#include "engine/model/rewrite.h"
#include "engine/model/text.h"

#include <fmt/ranges.h>

namespace fenceline {

std::string Notation::text(const Expression& expression) const {
    const auto column = [this](const Expression& part, const Printer& /*print*/) {
        return part.isColumn() ? std::optional(Printed{names[part.column]}) : std::nullopt;
    };
    return Printer{*dialect, column, number}(expression);
}

std::string Notation::sum(const Form& form, double constant) const {
    return text(Lowering(*dialect).respelled(expressionOf(form, constant)));
}

std::vector<std::string> Notation::guards(const Form& form) const {
    std::vector<std::string> all;
    Lowering lowering(*dialect, nullptr, [](std::size_t /*column*/) { return false; });
    for (const Expression& guard : lowering.valueOf(expressionOf(form)).guards)
        all.push_back(text(guard));
    return all;
}

std::string floatText(double value) {
    const std::string text = numberText(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

double allowance(const Constraint& constraint, std::span<const Extent> extents) {
    const double size = sizeOf(constraint.form, extents);
    const bool isOnWholes = size < 1e15 && std::ranges::all_of(constraint.form, [&](const Term& term) {
                                return !term.curve && extents[term.column].whole && isWhole(term.coefficient);
                            });
    const bool onlyCompares = std::ranges::all_of(constraint.form,
                                                  [](const Term& term) {
                                                      return !term.curve && std::abs(term.coefficient) == 1;
                                                  }) &&
                              std::ranges::all_of(comparisons(constraint), [](const Comparison& each) {
                                  return each.left.size() == 1 && each.right.size() <= 1;
                              });
    if ((isOnWholes || onlyCompares) && constraint.tolerance == 0)
        return 0;
    return roundToDigits(constraint.tolerance + decimal(1, decade(size) - 13), 3);
}

std::vector<std::string> infixComparisons(const Constraint& constraint, const Notation& notation,
                                          const std::string& slack,
                                          const std::function<std::string(const Comparison&)>& limit) {
    std::vector<std::string> parts;
    for (const Comparison& each : comparisons(constraint)) {
        const std::string left = notation.sum(each.left);
        const std::string right = !each.right.empty() ? notation.sum(each.right)
                                  : limit             ? limit(each)
                                                      : notation.number(each.constant);
        if (slack.empty())
            parts.push_back(fmt::format("{} {} {}", left, each.relation, right));
        if (!slack.empty() && each.relation != "<=")
            parts.push_back(fmt::format("{} >= {} - {}", left, right, slack));
        if (!slack.empty() && each.relation != ">=")
            parts.push_back(fmt::format("{} <= {} + {}", left, right, slack));
    }
    return parts;
}

Clauses::Clauses(const Result& result, const std::function<Texts(const Finding&)>& write) {
    const std::vector<std::size_t> regions = regionsOf(result.constraints());
    alternatives.resize(regions.size());
    for (const Finding& finding : result.findings) {
        const auto region = std::ranges::find(regions, finding.constraint.region);
        std::ranges::move(
            write(finding),
            std::back_inserter(region == regions.end() ? common : alternatives[region - regions.begin()]));
    }
}

Clauses::Texts Clauses::eachAlternative(std::string_view pattern, std::string_view separator) const {
    Texts texts;
    for (const Texts& alternative : alternatives)
        texts.push_back(
            fmt::format(fmt::runtime(pattern), fmt::join(alternative, separator), texts.size() + 1));
    return texts;
}

} // namespace fenceline
