#pragma once

#include "engine/data/points.h"

#include <cstdint>
#include <optional>

namespace fenceline {

struct Optimum;

/// The best point of a region.
struct Solution {
    enum class Status : std::uint8_t { Optimal, BestFound, Unbounded, Infeasible, Unsolved };

    Status status = Status::Unsolved;
    std::vector<double> point; ///< Empty if there is none, and then so is the rest.
    double value = 0;
    std::vector<std::size_t> binding; ///< Places among the constraints.
};

/// Columns of whole numbers stay whole, as they do in the exports. Of several best points it gives the one
/// most like the best feasible row.
Solution optimise(const Objective& objective, std::span<const Constraint> constraints, const Points& points);

/// What to standardise the columns by. Whole ones are only shifted, by a whole number, so that they stay so.
std::vector<Extent> scalesOf(const Points& points);
/// The status and the point, in the user's units, of a program whose first columns have these scales.
Solution solutionOf(const Optimum& optimum, std::span<const Extent> scales);
/// With its point rounded, its value, and what binds there.
Solution settled(Solution solution, const Objective& objective, std::span<const Constraint> constraints,
                 const Points& points);

} // namespace fenceline
