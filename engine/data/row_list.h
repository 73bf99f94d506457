#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace fenceline {

/// Row numbers in order, each once.
using RowList = std::vector<std::size_t>;

inline RowList united(std::span<const std::size_t> first, std::span<const std::size_t> second) {
    RowList rows;
    std::ranges::set_union(first, second, std::back_inserter(rows));
    return rows;
}

inline RowList shared(std::span<const std::size_t> first, std::span<const std::size_t> second) {
    RowList rows;
    std::ranges::set_intersection(first, second, std::back_inserter(rows));
    return rows;
}

inline RowList except(std::span<const std::size_t> all, std::span<const std::size_t> unwanted) {
    RowList rows;
    std::ranges::set_difference(all, unwanted, std::back_inserter(rows));
    return rows;
}

} // namespace fenceline
