#pragma once

#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Drops each rule that the others and the known sides imply, trying the hardest to read first. Or it drops
/// only the spare ranges, where the others keep their column within two spans of them.
void dropImplied(std::vector<ShapeCandidate>& rules, std::span<const HalfSpace> known,
                 std::span<const Extent> extents, bool onlySpares);

/// For each finding that is a range: how much it removes of the span that the other constraints leave to its
/// column. That is 1 if they leave it open.
void measureRanges(std::span<Finding> findings, std::span<const Constraint> pinned,
                   std::span<const Extent> extents);

/// The combination of two straight forms in which the column cancels.
Form cancelled(const Form& form, const Form& other, std::size_t column);

} // namespace fenceline
