#pragma once

#include "engine/judge/shapes/evidence.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Whether a table's owner could mean this bound on several columns. Nobody adds up dates or codes. Among
/// records, where columns are in all sorts of units, a weighted sum needs a sharp edge and simple numbers.
/// Blunt bounds there only compare two columns that are alike.
bool makesSense(const ShapeCandidate& rule, const Evidence& evidence);

} // namespace fenceline
