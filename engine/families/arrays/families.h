#pragma once

#include "engine/judge/arrays/claims.h"

// The `others` are what the rules so far let through. See wander().

namespace fenceline {

/// All that is said of the slices of one array, and of its neighbouring cells.
std::vector<Template> sliceTemplates(const Solutions& solutions);

/// Links, balances and inverses between arrays.
std::vector<Template> crossingTemplates(const Solutions& solutions);

/// Cells that never change.
std::vector<Claim> fixedCells(const Solutions& solutions, std::span<const Block> others);

enum class PairPattern : std::uint8_t { Follow, Apart, Differ, Same, NotBoth, Needs };

/// Lists of the pairs of cells that are so.
std::vector<Claim> pairClaims(PairPattern pattern, const Solutions& solutions, std::span<const Block> others);

/// Values that a cell never has.
std::vector<Claim> barredValues(const Solutions& solutions, std::span<const Block> others);

/// Sets of cells of 0 or 1 that never all hold this value.
std::vector<Claim> coveringSets(const Solutions& solutions, std::span<const Block> others, double value);
inline bool mayHaveSets(const Array& array) {
    return isBinary(array) && array.columns.size() <= 144;
}

/// How a plain column may follow from the arrays: as a weighted sum, or as the latest end.
std::vector<Template> definitionsOf(const Cell& plain, const Solutions& solutions);

} // namespace fenceline
