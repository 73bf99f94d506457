#include "engine/geometry/domain.h"

#include "engine/geometry/lp.h"
#include "engine/model/number.h"
#include "engine/model/power_product.h"

#include <map>
#include <numeric>

namespace fenceline {

double unitOf(const Extent& extent) {
    if (extent.span() > 0)
        return extent.span();
    return extent.magnitude() > 0 ? extent.magnitude() : 1;
}

std::vector<HalfSpace> standardised(std::vector<HalfSpace> sides, std::span<const Extent> extents) {
    for (HalfSpace& side : sides) {
        double length = 0;
        for (Term& term : side.form) {
            side.limit -= term.coefficient * extents[term.column].mean;
            term.coefficient *= unitOf(extents[term.column]);
            length = std::hypot(length, term.coefficient);
        }
        for (Term& term : side.form)
            term.coefficient /= length;
        side.limit /= length;
        // Such a term is lost in the rounding of the others, but would wreck a solver's scaling.
        std::erase_if(side.form, [](const Term& term) { return std::abs(term.coefficient) < 1e-17; });
    }
    return sides;
}

namespace {

/// Columns that no side links to any others, with their sides on places among them.
struct Group {
    std::vector<std::size_t> columns;
    std::vector<HalfSpace> sides;
    std::size_t terms = 0;
};

std::map<std::size_t, Group> groupsOf(std::vector<HalfSpace> sides, std::size_t width) {
    std::vector<std::size_t> parents(width);
    std::iota(parents.begin(), parents.end(), 0);
    const auto rootOf = [&](std::size_t column) {
        while (parents[column] != column)
            column = parents[column] = parents[parents[column]];
        return column;
    };
    std::erase_if(sides, [](const HalfSpace& side) { return side.form.empty(); });
    for (const HalfSpace& side : sides)
        for (const Term& term : side.form) {
            const std::size_t root = rootOf(side.form.front().column);
            parents[rootOf(term.column)] = root;
        }
    std::map<std::size_t, Group> groups;
    std::vector<std::size_t> places(width);
    for (std::size_t column = 0; column < width; ++column) {
        Group& group = groups[rootOf(column)];
        places[column] = group.columns.size();
        group.columns.push_back(column);
    }
    for (HalfSpace& side : sides) {
        Group& group = groups[rootOf(side.form.front().column)];
        for (Term& term : side.form)
            term.column = places[term.column];
        group.terms += side.form.size();
        group.sides.push_back(std::move(side));
    }
    return groups;
}

void findDomains(const Group& group, std::span<const Extent> extents, std::vector<Domain>& all) {
    // Each solve passes over all terms. So many in all take about half a second.
    constexpr std::size_t mostWork = 5'000'000;
    // How far each column's own range lets it go, down and up. One that ends near the rows needs no search.
    std::vector<std::array<double, 2>> ranges(group.columns.size(), {infinity, infinity});
    for (const auto& [form, limit] : group.sides)
        if (form.size() == 1) {
            double& range = ranges[form[0].column][form[0].coefficient > 0 ? 1 : 0];
            range = std::min(range, limit);
        }
    const auto isNear = [](double reach) { return std::abs(reach) <= 2; };
    std::size_t solves = 0;
    for (const auto& ends : ranges)
        solves += ends.size() - std::ranges::count_if(ends, isNear);
    const bool searches = solves * group.terms <= mostWork;

    LinearProgram program(group.columns.size(), group.sides);
    for (std::size_t place = 0; place < group.columns.size(); ++place) {
        Domain& domain = all[group.columns[place]];
        const Extent& extent = extents[group.columns[place]];
        const double unit = unitOf(extent);
        const auto end = [&](double side) {
            double reach = ranges[place][side > 0 ? 1 : 0];
            if (searches && !isNear(reach))
                reach = program.maximise({{place, side}}).value;
            if (!std::isfinite(reach)) {
                domain.cutsRegion = true;
                domain.isProven = searches;
                reach = 1 + side * ((side > 0 ? extent.max : extent.min) - extent.mean) / unit;
            }
            // A little more than the solver's own error, then outward to two digits of the span.
            const int exponent = decade(unit) - 1;
            const double outermost = side * extent.mean + (reach + 1e-6) * unit;
            return side * decimal(std::ceil(outermost / decimal(1, exponent)), exponent);
        };
        domain.low = end(-1);
        domain.high = end(1);
    }
}

std::vector<Domain> domainsOfPiece(std::span<const Constraint> constraints, std::span<const Extent> extents) {
    std::vector<Domain> all(extents.size());
    for (const auto& [root, group] :
         groupsOf(standardised(halfSpaces(linearOnes(constraints)), extents), extents.size()))
        findDomains(group, extents, all);
    return all;
}

/// Keeps the one column of an argument from making it 0, or from passing that point.
void keepFromPole(const Argument& argument, bool mayTouch, std::span<const Extent> extents,
                  std::vector<Domain>& all) {
    if (argument.form.size() != 1 || !isLinear(argument.form))
        return;
    const auto& [column, scale, curve] = argument.form.front();
    const Extent& extent = extents[column];
    const double pole = 0 - argument.offset / scale;
    const double edge = std::lerp(pole, pole < extent.mean ? extent.min : extent.max, mayTouch ? 0 : 1e-3);
    if (pole <= extent.min)
        all[column].low = std::max(all[column].low, edge);
    else if (pole >= extent.max)
        all[column].high = std::min(all[column].high, edge);
}

/// Keeps each column clear of where a logarithm, a root or a division breaks down.
void keepDefined(const Form& form, std::span<const Extent> extents, std::vector<Domain>& all) {
    for (const Term& term : form)
        for (const auto& [base, exponent] : term.curve ? factorsOf(term) : std::vector<Factor>()) {
            if (exponent < 0)
                keepFromPole(base, false, extents, all);
            if (base.form.size() != 1 || !base.form[0].curve) {
                keepDefined(base.form, extents, all);
                continue;
            }
            const Curve& curve = *base.form[0].curve;
            if (isPartial(curve.primitive))
                keepFromPole(curve.first, curve.primitive == Primitive::Sqrt, extents, all);
            keepDefined(curve.first.form, extents, all);
            keepDefined(curve.second.form, extents, all);
        }
}

} // namespace

std::vector<Domain> domains(std::span<const Constraint> constraints, std::span<const Extent> extents) {
    std::vector<Domain> all(extents.size(), {infinity, -infinity});
    for (const std::vector<Constraint>& piece : pieces(constraints))
        std::ranges::transform(
            all, domainsOfPiece(piece, extents), all.begin(), [](const Domain& one, const Domain& other) {
                return Domain{std::min(one.low, other.low), std::max(one.high, other.high),
                              one.cutsRegion || other.cutsRegion, one.isProven && other.isProven};
            });
    for (const Constraint& constraint : constraints)
        keepDefined(constraint.form, extents, all);
    return all;
}

} // namespace fenceline
