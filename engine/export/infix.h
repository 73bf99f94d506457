#pragma once

#include "engine/export/lowering.h"
#include "engine/result/result.h"

namespace fenceline {

/// How one format writes sums of terms.
struct Notation {
    const Dialect* dialect = nullptr;
    std::vector<std::string> names;
    std::function<std::string(double)> number = numberText;

    /// "x0 + 2*x1", and then the constant unless it is 0. Throws Unsayable.
    std::string sum(const Form& form, double constant = 0) const;
    /// What keeps each of its curves defined.
    std::vector<std::string> guards(const Form& form) const;

private:
    std::string text(const Expression& expression) const;
};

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
