#pragma once

#include "engine/eql/team.h"
#include "engine/judge/shapes/evidence.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Planes near an edge of the team's region that hold for every pair of some columns which are alike. Each
/// list shares its numbers, and so the evidence for them and their price. Its planes may be too slight to
/// pay apart.
std::vector<std::vector<ShapeCandidate>> proposePatterns(const Team& team, const Evidence& evidence);

} // namespace fenceline
