#pragma once

#include <algorithm>
#include <cmath>

// A statement must pay for itself. These are its gain and its prices, in nats.

namespace fenceline {

/// How often a search may find something in noise. No statement has a larger share of exceptions either.
inline constexpr double chance = 0.05;
/// What it takes to tell a finding from chance.
inline const double priceOfChance = -std::log(chance);

/// How much more likely the rows become when this share of where they might have been is refused.
inline double gainOf(double share, std::size_t rows) {
    return -static_cast<double>(rows) * std::log1p(-std::min(share, 1 - 1e-9));
}

inline double logFactorial(std::size_t count) {
    const auto next = static_cast<double>(count + 1); // By Stirling, as lgamma writes to a global.
    return (next - 0.5) * std::log(next) - next + 0.9189 + 1 / (12 * next);
}

/// Of saying which ones.
inline double priceOfPicking(std::size_t some, std::size_t all) {
    return some == 0 || some >= all ? 0 : logFactorial(all) - logFactorial(some) - logFactorial(all - some);
}

/// Of a number that is fitted to this many rows (Schwarz's criterion).
inline double priceOfNumber(std::size_t rows) {
    return std::log(static_cast<double>(rows)) / 2;
}

/// Of a statement's columns and their signs, and of there being one at all.
inline double priceOfColumns(std::size_t terms, std::size_t width) {
    return priceOfPicking(terms, width) + static_cast<double>(terms) * std::log(2) + priceOfChance;
}

/// Of a plane whose direction is free. It rests on the outermost row, which names its limit.
inline double priceOfPlane(std::size_t terms, std::size_t width, std::size_t rows) {
    return priceOfColumns(terms, width) + static_cast<double>(terms - 1) * (1 + priceOfNumber(rows));
}

} // namespace fenceline
