#pragma once

#include "engine/model/notation.h"
#include "engine/result/result.h"

namespace fenceline {

/// With a point or an exponent, so that no language takes it for an integer.
std::string floatText(double value);

/// What a language that computes in doubles must let the constraint be missed by, so that a point on a bound
/// passes: its own tolerance, and room for rounding. It is 0 where the arithmetic is exact.
double allowance(const Constraint& constraint, std::span<const Extent> extents);

/// The constraint as comparisons in a language with infix arithmetic, each missed by at most `slack` unless
/// that is empty. `limit` writes a constant right side, if it is given.
std::vector<std::string> infixComparisons(const Constraint& constraint, const Notation& notation,
                                          const std::string& slack,
                                          const std::function<std::string(const Comparison&)>& limit = {});

/// The findings in some language, sorted by region.
struct Clauses {
    using Texts = std::vector<std::string>;

    Clauses(const Result& result, const std::function<Texts(const Finding&)>& write);

    /// Each alternative's texts, joined and put into the pattern as {0}. Its number is {1}.
    Texts eachAlternative(std::string_view pattern, std::string_view separator) const;

    Texts common;
    std::vector<Texts> alternatives;
};

} // namespace fenceline
