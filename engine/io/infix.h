#pragma once

#include "engine/data/table.h"
#include "engine/model/text.h"

namespace fenceline {

/// What a language that computes in doubles must let the constraint be missed by, so that a point on a bound
/// passes: its own tolerance, and room for rounding. It is 0 where the arithmetic is exact.
double allowance(const Constraint& constraint, std::span<const Extent> extents);

std::string infixSum(const Form& form, Names names, const std::function<std::string(double)>& literal);

/// The constraint as comparisons in a language with infix arithmetic, each missed by at most `slack` unless
/// that is empty.
std::vector<std::string> infixComparisons(const Constraint& constraint, Names names, const std::string& slack,
                                          const std::function<std::string(double)>& literal);

} // namespace fenceline
