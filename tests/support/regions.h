#pragma once

#include "engine/base/random.h"
#include "engine/model/parse.h"
#include "tests/support/support.h"

// Regions whose truth is known, and measures of how well a result matches one.

namespace fenceline::test {

/// A box from 0 to 10, less some corners that are cut off with small whole coefficients.
NamedConstraints randomRegion(std::size_t width, std::size_t cuts, Random& random);

Rows rowsOf(const Points& points);
Rows rowsIn(const NamedConstraints& region, std::size_t count, std::uint64_t seed);

double shareInside(std::span<const Constraint> constraints, const Rows& rows);

/// Shared volume over joint volume. What is learned counts as far as one span beyond the truth on every side.
double overlap(const NamedConstraints& truth, std::span<const Constraint> learned);

} // namespace fenceline::test
