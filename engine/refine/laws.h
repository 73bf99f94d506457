#pragma once

#include "engine/refine/shuffled.h"
#include "engine/refine/side.h"

namespace fenceline {

/// Sums and differences of a few columns with a bound that many rows lie exactly on, and next to none beyond.
/// Shortest first.
std::vector<Side> findLaws(const RowSet& rows, const Shuffled& shuffled);

/// Adds columns to a plain sum with a sharp edge for as long as its bound stays and it refuses more:
/// a + b <= 1 becomes a + b + c <= 1.
Side lengthened(Side side, const RowSet& rows, const Shuffled& shuffled);

struct Orderings {
    /// One column is never above another, bar typos, though their values mingle.
    std::vector<Side> sides;
    /// Rows without which there would have been one more.
    std::vector<std::size_t> nearMisses;
};

Orderings findOrderings(const RowSet& rows, const Shuffled& shuffled);

} // namespace fenceline
