#pragma once

#include "engine/judge/shapes/evidence.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Whether a table's owner could mean this bound on several columns. Nobody adds up dates or codes. Among
/// records, where columns are in all sorts of units, weights must have been chosen by someone: they are
/// whole, and the edge is sharp and round. Other blunt bounds there only compare two columns that are alike.
bool makesSense(const ShapeCandidate& rule, const Evidence& evidence);

} // namespace fenceline
