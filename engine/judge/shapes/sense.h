#pragma once

#include "engine/judge/shapes/evidence.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Drops the bounds on several columns that no owner of a table could mean. Nobody adds up dates or codes.
/// Among records, where columns are in all sorts of units, a weighted sum needs a sharp edge and simple
/// numbers. Blunt bounds there only compare two columns that are alike.
void dropNonsense(std::vector<ShapeCandidate>& rules, const Evidence& evidence);

} // namespace fenceline
