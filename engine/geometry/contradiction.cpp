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

    std::vector<std::size_t> firstSides{0};
    for (const Constraint& constraint : constraints)
        firstSides.push_back(firstSides.back() + halfSpaces(constraint).size());
    // Later constraints are dropped first, a whole stretch at a time, as few of thousands are needed.
    std::vector<std::size_t> needed;
    std::vector<std::pair<std::size_t, std::size_t>> stretches{{0, constraints.size()}};
    while (!stretches.empty()) {
        const auto [first, end] = stretches.back();
        stretches.pop_back();
        for (std::size_t side = firstSides[first]; side < firstSides[end]; ++side)
            program.setLimit(side, infinity);
        if (isEmpty())
            continue;
        for (std::size_t side = firstSides[first]; side < firstSides[end]; ++side)
            program.setLimit(side, sides[side].limit);
        if (end - first == 1)
            needed.insert(needed.begin(), first);
        else
            stretches.insert(stretches.end(), {{first, (first + end) / 2}, {(first + end) / 2, end}});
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
