#pragma once

#include "engine/judge/arrays/solutions.h"
#include "engine/judge/arrays/template.h"

namespace fenceline {

/// Where a measure ends on one side.
struct Limit {
    RowList axes;               ///< Those of the template that it differs by.
    std::vector<double> values; ///< None if there is no limit.

    bool operator==(const Limit&) const = default;
};

/// A template that the solutions keep, with its numbers filled in.
struct ArrayCandidate {
    Template form;
    Tier tier = form.tier;
    Limit least;
    Limit most;
    double price = 0;           ///< Of its words, its numbers and its exceptions.
    std::size_t singletons = 0; ///< Solutions that alone hold up one of its numbers.
    SharedRule rule;

    /// It is not grounded yet.
    IndexedRule statement() const;
    std::string words() const;
};

/// A statement if few solutions break it. Of a measure, each side at which the solutions end, in a cliff
/// that is worth the price of the search if one is needed.
std::vector<ArrayCandidate> candidatesOf(const Template& form, const Solutions& solutions, double price,
                                         bool needsCliff = true);

/// How many values would have gone past the first of these levels, had they thinned out as they do toward it.
/// The counts are of evenly spaced levels.
double expectedPast(std::span<const std::size_t> counts);

} // namespace fenceline
