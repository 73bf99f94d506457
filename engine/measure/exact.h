#pragma once

#include "engine/data/points.h"
#include "engine/data/row_list.h"
#include "engine/model/constraint.h"

#include <vector>

namespace fenceline {

/// The rows that break the constraint as it is printed, in exact decimal arithmetic. A row with a missing
/// number in one of its columns does not.
RowList violators(const Constraint& constraint, const Points& points);

bool breaks(const Constraint& constraint, const Points& points, std::size_t row);

/// The rows that are not feasible.
RowList violators(std::span<const Constraint> constraints, const Points& points);

/// The same, given the violators of each.
RowList rowsOutside(std::span<const Constraint> constraints,
                    const std::function<RowList(const Constraint&)>& violatorsOf);

/// How far a row with all of its numbers is past a bound, or 0.
double excess(const Constraint& constraint, const Points& points, std::size_t row);

/// The most that the form's terms add up to in size, over the data.
double sizeOf(const Form& form, std::span<const Extent> extents);

/// The most by which floating-point evaluation of the form can differ from its exact value.
double roundingError(const Form& form, std::span<const Extent> extents);

/// So that a row on a bound keeps it in floating point too.
std::vector<Constraint> withRoundingRoom(std::span<const Constraint> constraints,
                                         std::span<const Extent> extents);

} // namespace fenceline
