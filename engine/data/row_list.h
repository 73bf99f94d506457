#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace fenceline {

/// Row numbers in order, each once.
using RowList = std::vector<std::size_t>;

RowList united(std::span<const std::size_t> first, std::span<const std::size_t> second);
RowList shared(std::span<const std::size_t> first, std::span<const std::size_t> second);
RowList except(std::span<const std::size_t> all, std::span<const std::size_t> unwanted);
/// These lists may be in any order.
RowList unitedAll(std::span<const RowList> lists);

/// From 0 up to the count.
RowList firstRows(std::size_t count);
/// At most this many of those, from all over.
RowList spreadRows(std::size_t count, std::size_t most);
/// Counted from 1, as people do.
RowList rowNumbers(RowList rows);

} // namespace fenceline
