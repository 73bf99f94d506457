#include "engine/model/constraint.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace fenceline {

bool isWellFormed(const Constraint& constraint, std::size_t width) {
    const auto& [form, lower, upper, tolerance] = constraint;
    const auto isUsable = [width](const Term& term) {
        return term.column < width && std::abs(term.coefficient) > 1e-205 &&
               std::abs(term.coefficient) < 1e205;
    };
    return !form.empty() && std::ranges::all_of(form, isUsable) &&
           std::ranges::adjacent_find(form, std::greater_equal(), &Term::column) == form.end() &&
           lower <= upper && (std::isfinite(lower) || std::isfinite(upper)) && tolerance >= 0 &&
           std::isfinite(tolerance);
}

Form formOf(std::span<const double> coefficients) {
    Form form;
    for (std::size_t column = 0; column < coefficients.size(); ++column)
        if (coefficients[column] != 0)
            form.push_back({column, coefficients[column]});
    return form;
}

Form negated(Form form) {
    for (Term& term : form)
        term.coefficient = -term.coefficient;
    return form;
}

double valueAt(const Form& form, std::span<const double> point) {
    double sum = 0;
    for (const Term& term : form)
        sum += term.coefficient * point[term.column];
    return sum;
}

bool holdAt(std::span<const Constraint> constraints, std::span<const double> point) {
    return std::ranges::all_of(constraints, [&](const Constraint& constraint) {
        const double value = valueAt(constraint.form, point);
        return value >= constraint.lower - constraint.tolerance &&
               value <= constraint.upper + constraint.tolerance;
    });
}

std::vector<HalfSpace> halfSpaces(const Constraint& constraint) {
    return halfSpaces(std::span(&constraint, 1));
}

std::vector<HalfSpace> halfSpaces(std::span<const Constraint> constraints) {
    std::vector<HalfSpace> sides;
    for (const Constraint& constraint : constraints) {
        if (constraint.lower > -infinity)
            sides.push_back({negated(constraint.form), constraint.tolerance - constraint.lower});
        if (constraint.upper < infinity)
            sides.push_back({constraint.form, constraint.tolerance + constraint.upper});
    }
    return sides;
}

Constraint upright(Constraint constraint) {
    const Form& form = constraint.form;
    const auto minuses = std::ranges::count_if(form, [](const Term& term) { return term.coefficient < 0; });
    const auto pluses = std::ssize(form) - minuses;
    const bool isBand = constraint.lower > -infinity && constraint.upper < infinity;
    const double bounds = (constraint.lower > -infinity ? constraint.lower : 0) +
                          (constraint.upper < infinity ? constraint.upper : 0);
    const bool isMixed = minuses > 0 && pluses > 0;
    bool flips = minuses > pluses;
    if (isMixed && bounds != 0 && (isBand || minuses == pluses))
        flips = bounds < 0;
    else if (isMixed && minuses == pluses)
        flips = form.front().coefficient < 0;
    if (flips)
        return {negated(form), -constraint.upper, -constraint.lower, constraint.tolerance};
    return constraint;
}

} // namespace fenceline
