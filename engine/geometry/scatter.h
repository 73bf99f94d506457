#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace fenceline {

using Point = std::vector<double>;
/// Any thread may call it.
using Membership = std::function<bool(std::span<const double>)>;

/// Points spread evenly over a bounded region of any shape. They walk out from the starts, which must lie
/// inside, along lines between two of those.
std::vector<Point> scatter(const Membership& contains, std::span<const Point> starts, std::size_t count,
                           std::uint64_t seed);

} // namespace fenceline
