#pragma once

#include "engine/data/table.h"

namespace fenceline {

/// The places of constraints that no point satisfies together, though one does without any of them. Empty if
/// all can hold. Of several such sets, one with early constraints is chosen. Curved constraints are not
/// considered.
std::vector<std::size_t> contradiction(std::span<const Constraint> constraints,
                                       std::span<const Extent> extents);

} // namespace fenceline
