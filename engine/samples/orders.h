#pragma once

#include <cstdint>
#include <string>

namespace fenceline {

inline constexpr std::size_t sampleOrders = 2000;

/// A made-up shop's orders as CSV, with a slip of the hand in about one row in 250.
std::string ordersCsv(std::size_t rows, std::uint64_t seed);

} // namespace fenceline
