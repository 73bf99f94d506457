#pragma once

#include "engine/judge/arrays/array_candidate.h"
#include "engine/measure/effort.h"

// The `others` are what the rules so far let through. See wander().

namespace fenceline {

/// All that is said of the slices of one array, and of its neighbouring cells.
std::vector<Template> sliceTemplates(const Solutions& solutions);

/// Links, balances and inverses between arrays.
std::vector<Template> crossingTemplates(const Solutions& solutions);

/// Cells that never change.
std::vector<ArrayCandidate> fixedCells(const Solutions& solutions, std::span<const Block> others);

enum class PairPattern : std::uint8_t { Follow, Apart, Differ, Same, NotBoth, Needs };

/// Lists of the pairs of cells that are so.
std::vector<ArrayCandidate> pairCandidates(PairPattern pattern, const Solutions& solutions,
                                           std::span<const Block> others);

/// Values that a cell never has.
std::vector<ArrayCandidate> barredValues(const Solutions& solutions, std::span<const Block> others);

/// Sets of cells of 0 or 1 that never all hold this value.
std::vector<ArrayCandidate> coveringSets(const Solutions& solutions, std::span<const Block> others,
                                         double value);
inline bool mayHaveSets(const Array& array) {
    return isBinary(array) && array.columns.size() <= effort::cellsForSets;
}

/// How a plain column may follow from the arrays: as a weighted sum, or as the latest end.
std::vector<Template> definitionsOf(const Cell& plain, const Solutions& solutions);

} // namespace fenceline
