#include "engine/model/constraint.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace fenceline {

namespace {

bool isWellFormed(const Form& form, std::size_t width) {
    const auto isSound = [width](const Argument& argument) {
        return isWellFormed(argument.form, width) && std::isfinite(argument.offset);
    };
    const auto isUsable = [&](const Term& term) {
        const Curve* curve = term.curve.get();
        const bool hasBasis = curve
                                  ? term.column == Term::noColumn && curve->primitive <= Primitive::Sigmoid &&
                                        isSound(curve->first) &&
                                        (curve->primitive == Primitive::Product ? isSound(curve->second)
                                                                                : curve->second == Argument())
                                  : term.column < width;
        return hasBasis && std::abs(term.coefficient) > 1e-205 && std::abs(term.coefficient) < 1e205;
    };
    const auto isOutOfOrder = [](const Term& term, const Term& next) {
        return term.column >= next.column && !next.curve;
    };
    return !form.empty() && std::ranges::all_of(form, isUsable) &&
           std::ranges::adjacent_find(form, isOutOfOrder) == form.end();
}

bool needsBlank(const Form& form, std::span<const double> point) {
    return std::ranges::any_of(form, [point](const Term& term) {
        return term.curve
                   ? needsBlank(term.curve->first.form, point) || needsBlank(term.curve->second.form, point)
                   : std::isnan(point[term.column]);
    });
}

} // namespace

bool isWellFormed(const Constraint& constraint, std::size_t width) {
    const auto& [form, lower, upper, tolerance, region] = constraint;
    return isWellFormed(form, width) && lower <= upper && (std::isfinite(lower) || std::isfinite(upper)) &&
           tolerance >= 0 && std::isfinite(tolerance) && region <= mostRegions;
}

std::vector<std::size_t> regionsOf(std::span<const Constraint> constraints) {
    std::vector<std::size_t> regions;
    for (std::size_t region = 1; region <= mostRegions; ++region)
        if (std::ranges::count(constraints, region, &Constraint::region) > 0)
            regions.push_back(region);
    return regions;
}

std::vector<std::vector<Constraint>> pieces(std::span<const Constraint> constraints) {
    std::vector<std::vector<Constraint>> all;
    for (const std::size_t region : regionsOf(constraints))
        std::ranges::copy_if(
            constraints, std::back_inserter(all.emplace_back()),
            [region](const Constraint& each) { return each.region == 0 || each.region == region; });
    if (all.empty())
        all.emplace_back(constraints.begin(), constraints.end());
    return all;
}

std::vector<std::size_t> usedColumns(std::span<const Constraint> constraints) {
    Form terms;
    for (const Constraint& constraint : constraints)
        terms.insert(terms.end(), constraint.form.begin(), constraint.form.end());
    return columnsOf(terms);
}

bool areLinear(std::span<const Constraint> constraints) {
    return std::ranges::all_of(constraints, isLinear, &Constraint::form);
}

std::vector<Constraint> linearOnes(std::span<const Constraint> constraints) {
    std::vector<Constraint> linear;
    std::ranges::copy_if(constraints, std::back_inserter(linear), isLinear, &Constraint::form);
    return linear;
}

bool holdAt(std::span<const Constraint> constraints, std::span<const double> point) {
    unsigned present = 0;
    unsigned broken = 0;
    for (const Constraint& constraint : constraints) {
        const unsigned region = 1U << constraint.region;
        present |= region;
        if ((broken & region) != 0)
            continue;
        const double value = valueAt(constraint.form, point);
        if (std::isnan(value) ? !needsBlank(constraint.form, point)
                              : value < constraint.lower - constraint.tolerance ||
                                    value > constraint.upper + constraint.tolerance)
            broken |= region;
        if ((broken & 1U) != 0)
            return false;
    }
    return present <= 1 || (present & ~broken) > 1;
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
    // A curve is the subject of its constraint if it is a power, and is compared with if it is a function.
    if (!isLinear(form))
        flips = (form.back().curve->primitive > Primitive::Product
                     ? form.front()
                     : *std::ranges::find(form, Term::noColumn, &Term::column))
                    .coefficient < 0;
    if (flips)
        return {negated(form), -constraint.upper, -constraint.lower, constraint.tolerance, constraint.region};
    return constraint;
}

} // namespace fenceline
