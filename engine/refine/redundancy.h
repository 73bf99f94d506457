#pragma once

#include "engine/refine/side.h"

namespace fenceline {

/// Drops each side that the others and the fixed constraints imply, trying the hardest to read first.
void dropRedundant(std::vector<Side>& sides, std::span<const Constraint> fixed,
                   std::span<const Extent> extents);

/// How much of the span that the other constraints leave to its column a range removes; 1 if they leave it
/// open.
double trimmedShare(std::size_t range, std::span<const Constraint> constraints,
                    std::span<const Extent> extents);

} // namespace fenceline
