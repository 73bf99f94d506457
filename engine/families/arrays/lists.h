#pragma once

#include "engine/judge/arrays/array_candidate.h"

// What the families share that list cells as data.

namespace fenceline {

/// Some cells of an array that one small statement is about.
struct Entry {
    RowList places;
    std::vector<double> numbers;
    double gain = -infinity; ///< Less the price of its exceptions.
};

/// The most gainful entries, as many as pay together for being picked from so many. The longer the list, the
/// less one more costs.
std::vector<Entry> payingEntries(std::vector<Entry> entries, double candidates);

/// What an entry gains if so many of the solutions break it, and so many of the others.
double gainOfEntry(std::size_t exceptions, std::size_t refused, const Solutions& solutions,
                   std::size_t others);

/// A candidate that has paid for itself.
ArrayCandidate listedCandidate(const Template& form, const Solutions& solutions);

struct List {
    const Array& array;
    Expression pattern; ///< Its columns stand for the cells of an entry, and after them for its numbers.
    std::string numberName;
    std::vector<Entry> entries;
    std::vector<double> lengths; ///< If it has one for each cell, these stand in for the entries' numbers.

    /// A short list is written out. An empty one is nothing.
    std::optional<ArrayCandidate> candidate(const std::string& words, const Solutions& solutions) const;
};

} // namespace fenceline
