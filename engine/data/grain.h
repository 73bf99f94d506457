#pragma once

#include "engine/data/column.h"

#include <bit>

namespace fenceline {

/// The last decimal place that a column's numbers are written to. Some of its cells, taken at random, mostly
/// tell.
double grainOf(std::span<const double> some, std::span<const double> all, const Extent& extent);

/// The same for all blanks, and for both zeros.
inline std::uint64_t bitsOf(double cell) {
    return std::isnan(cell) ? 1 : std::bit_cast<std::uint64_t>(cell + 0.0);
}

inline std::uint64_t mixed(std::uint64_t print) {
    print = (print ^ (print >> 32U)) * 0xD6E8FEB86659FD93ULL;
    return (print ^ (print >> 32U)) * 0xD6E8FEB86659FD93ULL;
}

} // namespace fenceline
