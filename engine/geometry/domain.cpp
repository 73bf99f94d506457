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
    }
    return sides;
}

std::vector<Domain> domains(std::span<const Constraint> constraints, std::span<const Extent> extents) {
    LinearProgram program(extents.size(), standardised(halfSpaces(constraints), extents));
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

} // namespace fenceline
