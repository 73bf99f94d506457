#pragma once

#include "engine/judge/shapes/evidence.h"
#include "engine/judge/shapes/shape_candidate.h"

// Which bounds the next rows will keep.

namespace fenceline {

/// Whether rows that lie past the others in this direction are the next ones, and no strays.
bool runsAhead(const Term& end, const Evidence& evidence);

/// The rule itself, or in place of a range that will not last the natural limit of its column, such as 0.
std::optional<ShapeCandidate> lastingPartOf(const ShapeCandidate& rule, const Evidence& evidence);

/// False if what it misses by wanders with its columns, as rounding would not.
bool lastsAsEquality(const ShapeCandidate& equality, const Evidence& evidence);

/// Whether it holds only in the years, months or batches that the rows are from: nothing in it can keep up
/// with the time.
bool fixesTime(const Constraint& equality, const Evidence& evidence);

} // namespace fenceline
