#pragma once

#include "engine/model/form.h"

// A term such as D^3*n/d^4 is a tree of squares, products and one reciprocal. Here it is a list of factors.

namespace fenceline {

/// Higher whole powers are not multiplied out.
inline constexpr int largestPower = 8;

struct Factor {
    Argument base;
    int exponent = 1;

    bool operator==(const Factor&) const = default;
};

/// Without the coefficient. Those above the line come first, and then they go by their columns. None cancels,
/// since that would hide a division by 0.
std::vector<Factor> factorsOf(const Term& term);

/// The one tree for these factors, of which there must be some. A sum needs a power or another factor.
Term productOf(std::vector<Factor> factors);

} // namespace fenceline
