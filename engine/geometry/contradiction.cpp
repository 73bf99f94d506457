#include "engine/geometry/contradiction.h"

#include "engine/geometry/domain.h"
#include "engine/geometry/lp.h"

#include <set>

namespace fenceline {

namespace {

std::vector<std::size_t> contradictionInPiece(std::span<const Constraint> constraints,
                                              std::span<const Extent> extents) {
    const std::vector<HalfSpace> sides = standardised(halfSpaces(constraints), extents);
    LinearProgram program(extents.size(), sides);
    const auto isEmpty = [&] { return program.maximise({}).value == -infinity; };
    if (!isEmpty())
        return {};

    std::vector<std::size_t> needed;
    std::size_t end = sides.size();
    for (std::size_t index = constraints.size(); index-- > 0;) {
        const std::size_t first = end - halfSpaces(constraints[index]).size();
        for (std::size_t side = first; side < end; ++side)
            program.setLimit(side, infinity);
        if (!isEmpty()) {
            needed.insert(needed.begin(), index);
            for (std::size_t side = first; side < end; ++side)
                program.setLimit(side, sides[side].limit);
        }
        end = first;
    }
    return needed;
}

} // namespace

std::vector<std::size_t> contradiction(std::span<const Constraint> constraints,
                                       std::span<const Extent> extents) {
    std::set<std::size_t> places;
    for (const std::vector<Constraint>& piece : pieces(constraints)) {
        const std::vector<Constraint> linear = linearOnes(piece);
        const std::vector<std::size_t> found = contradictionInPiece(linear, extents);
        if (found.empty())
            return {};
        for (const std::size_t index : found)
            places.insert(std::ranges::find(constraints, linear[index]) - constraints.begin());
    }
    return {places.begin(), places.end()};
}

} // namespace fenceline
