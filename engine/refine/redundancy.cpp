#include "engine/refine/redundancy.h"

#include "engine/geometry/domain.h"
#include "engine/geometry/lp.h"

namespace fenceline {

void dropRedundant(std::vector<Side>& sides, std::span<const Constraint> fixed,
                   std::span<const Extent> extents) {
    std::ranges::stable_sort(sides, std::greater(), [](const Side& side) {
        return std::tuple(side.form.size(), side.kind, side.form[0].column);
    });
    std::vector<Side> needed;
    std::ranges::copy_if(sides, std::back_inserter(needed), std::not_fn(isLinear), &Side::form);
    std::erase_if(sides, [](const Side& side) { return !isLinear(side.form); });
    std::vector<HalfSpace> all;
    all.reserve(sides.size());
    for (const Side& side : sides)
        all.push_back({side.form, side.limit});
    std::ranges::copy(halfSpaces(linearOnes(fixed)), std::back_inserter(all));
    all = standardised(std::move(all), extents);

    LinearProgram program(extents.size(), all);
    for (std::size_t index = 0; index < sides.size(); ++index) {
        // The limit is the distance from the rows' mean, so the allowance shrinks with a thin region.
        const double limit = all[index].limit;
        program.setLimit(index, limit + 1);
        const double reach = program.maximise(all[index].form).value;
        // A range that follows from another but for the rounding in an equality adds nothing either.
        const double allowance = sides[index].kind == Kind::Range && sides[index].limit != 0 ? 1e-3 : 1e-7;
        const bool isImplied = std::isfinite(reach) && reach <= limit + allowance * std::abs(limit);
        program.setLimit(index, isImplied ? infinity : limit);
        if (!isImplied)
            needed.push_back(std::move(sides[index]));
    }
    sides = std::move(needed);
}

double trimmedShare(std::size_t range, std::span<const Constraint> constraints,
                    std::span<const Extent> extents) {
    const auto spanUnder = [&, column = constraints[range].form[0].column](std::span<const Constraint> some) {
        LinearProgram program(extents.size(), standardised(halfSpaces(linearOnes(some)), extents));
        return program.maximise({{column, 1}}).value + program.maximise({{column, -1}}).value;
    };
    std::vector others(constraints.begin(), constraints.end());
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(range));
    const double open = spanUnder(others);
    return std::isfinite(open) && open > 0 ? std::clamp(1 - spanUnder(constraints) / open, 0.0, 1.0) : 1;
}

} // namespace fenceline
