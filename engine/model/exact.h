#pragma once

#include "engine/data/points.h"
#include "engine/model/constraint.h"

#include <vector>

namespace fenceline {

/// The rows that break the constraint as it is printed, in exact decimal arithmetic.
std::vector<std::size_t> violators(const Constraint& constraint, const Points& points);

/// The most by which floating-point evaluation of the form can differ from its exact value.
double roundingError(const Form& form, std::span<const Extent> extents);

} // namespace fenceline
