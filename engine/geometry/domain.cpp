#include "engine/geometry/domain.h"

#include "engine/geometry/lp.h"
#include "engine/model/number.h"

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

std::vector<Domain> domainsOfPiece(std::span<const Constraint> constraints, std::span<const Extent> extents) {
    LinearProgram program(extents.size(), standardised(halfSpaces(linearOnes(constraints)), extents));
    std::vector<Domain> all(extents.size());
    for (std::size_t column = 0; column < extents.size(); ++column) {
        const Extent& extent = extents[column];
        const double unit = unitOf(extent);
        const auto end = [&](double side) {
            double reach = program.maximise({{column, side}}).value;
            if (!std::isfinite(reach)) {
                all[column].cutsRegion = true;
                reach = 1 + side * ((side > 0 ? extent.max : extent.min) - extent.mean) / unit;
            }
            // A little more than the solver's own error, then outward to two digits of the span.
            const int exponent = decade(unit) - 1;
            const double outermost = side * extent.mean + (reach + 1e-6) * unit;
            return side * decimal(std::ceil(outermost / decimal(1, exponent)), exponent);
        };
        all[column].low = end(-1);
        all[column].high = end(1);
    }
    return all;
}

/// Keeps a column clear of where a logarithm, a root or a reciprocal of it breaks down.
void keepDefined(const Form& form, std::span<const Extent> extents, std::vector<Domain>& all) {
    for (const Term& term : form) {
        if (!term.curve || !isPartial(term.curve->primitive) || term.curve->first.form.size() != 1 ||
            !isLinear(term.curve->first.form))
            continue;
        const auto& [column, scale, curve] = term.curve->first.form.front();
        const Extent& extent = extents[column];
        const double pole = 0 - term.curve->first.offset / scale;
        const bool isBelowRows = pole < extent.mean;
        const double edge = std::lerp(pole, isBelowRows ? extent.min : extent.max,
                                      term.curve->primitive == Primitive::Sqrt ? 0 : 1e-3);
        if (isBelowRows)
            all[column].low = std::max(all[column].low, edge);
        else
            all[column].high = std::min(all[column].high, edge);
    }
}

} // namespace

std::vector<Domain> domains(std::span<const Constraint> constraints, std::span<const Extent> extents) {
    std::vector<Domain> all(extents.size(), {infinity, -infinity});
    for (const std::vector<Constraint>& piece : pieces(constraints))
        std::ranges::transform(all, domainsOfPiece(piece, extents), all.begin(),
                               [](const Domain& one, const Domain& other) {
                                   return Domain{std::min(one.low, other.low), std::max(one.high, other.high),
                                                 one.cutsRegion || other.cutsRegion};
                               });
    for (const Constraint& constraint : constraints)
        keepDefined(constraint.form, extents, all);
    return all;
}

} // namespace fenceline
