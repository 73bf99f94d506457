#pragma once

#include "engine/data/points.h"

#include <cstdint>
#include <optional>

namespace fenceline {

/// The best point of a region, and how well the rows vouch for it.
struct Solution {
    enum class Status : std::uint8_t { Optimal, BestFound, Unbounded, Infeasible, Unsolved };

    Status status = Status::Unsolved;
    std::vector<double> point; ///< Empty if there is none, and then so is the rest.
    double value = 0;
    std::vector<std::size_t> binding;      ///< Places among the constraints.
    std::optional<std::size_t> nearestRow; ///< Of the table, among the rows without a blank.
    /// The distance to that row, over the distance within which 95% of rows have a neighbour.
    double remoteness = 0;

    bool isFar() const { return remoteness > 2; }
};

/// Columns of whole numbers stay whole, as they do in the exports. Of several best points it gives the one
/// most like the best feasible row.
Solution optimise(const Objective& objective, std::span<const Constraint> constraints, const Points& points);

} // namespace fenceline
