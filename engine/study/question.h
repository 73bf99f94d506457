#pragma once

#include "engine/data/points.h"
#include "engine/geometry/scatter.h"
#include "engine/result/guidance.h"

#include <optional>

namespace fenceline {

/// The point whose verdict would teach most: one about the edge of the region, where no known point, feasible
/// or not, is near. Its numbers are round, and it keeps the equalities. Nothing if there is no such point.
std::optional<Point> nextQuestion(std::span<const Constraint> constraints, const Points& points,
                                  std::span<const Example> infeasible, std::uint64_t seed);

} // namespace fenceline
