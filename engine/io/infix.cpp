#include "engine/io/infix.h"

#include "engine/model/exact.h"
#include "engine/model/number.h"

#include <fmt/core.h>

namespace fenceline {

double allowance(const Constraint& constraint, std::span<const Extent> extents) {
    const double size = sizeOf(constraint.form, extents);
    const bool isOnWholes = size < 1e15 && std::ranges::all_of(constraint.form, [&](const Term& term) {
                                return extents[term.column].whole && isWhole(term.coefficient);
                            });
    const bool onlyCompares =
        std::ranges::all_of(constraint.form,
                            [](const Term& term) { return std::abs(term.coefficient) == 1; }) &&
        std::ranges::all_of(comparisons(constraint), [](const Comparison& each) {
            return each.left.size() == 1 && each.right.size() <= 1;
        });
    if ((isOnWholes || onlyCompares) && constraint.tolerance == 0)
        return 0;
    return roundToDigits(constraint.tolerance + decimal(1, decade(size) - 13), 3);
}

std::string infixSum(const Form& form, Names names, const std::function<std::string(double)>& literal) {
    return sumText(form, [&](double size, std::size_t column) {
        return size == 1 ? names[column] : literal(size) + "*" + names[column];
    });
}

std::vector<std::string> infixComparisons(const Constraint& constraint, Names names, const std::string& slack,
                                          const std::function<std::string(double)>& literal) {
    const auto sum = [&](const Form& form) { return infixSum(form, names, literal); };
    std::vector<std::string> parts;
    for (const Comparison& each : comparisons(constraint)) {
        const std::string left = sum(each.left);
        const std::string right = each.right.empty() ? literal(each.constant) : sum(each.right);
        if (slack.empty())
            parts.push_back(fmt::format("{} {} {}", left, each.relation, right));
        if (!slack.empty() && each.relation != "<=")
            parts.push_back(fmt::format("{} >= {} - {}", left, right, slack));
        if (!slack.empty() && each.relation != ">=")
            parts.push_back(fmt::format("{} <= {} + {}", left, right, slack));
    }
    return parts;
}

} // namespace fenceline
