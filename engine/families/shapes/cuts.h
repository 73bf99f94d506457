#pragma once

#include "engine/geometry/frame.h"
#include "engine/judge/shapes/infeasible_rows.h"

namespace fenceline {

// Planes on the frame's columns that part the admitted examples from the rows.

/// For labels that overlap, as they do where some are wrong. It gives up the few feasible rows past it, or if
/// they are many it is an envelope of them all.
std::optional<ShapeCandidate> proposeNoisyCut(const InfeasibleRows& infeasible, const Frame& frame,
                                              const Evidence& evidence);

/// For labels that are right. It rests on the rows.
std::optional<ShapeCandidate> proposeCut(const InfeasibleRows& infeasible, const Frame& frame,
                                         const Evidence& evidence);

} // namespace fenceline
