#include "engine/data/row_list.h"

#include <bit>
#include <cstdint>
#include <numeric>

namespace fenceline {

RowList united(std::span<const std::size_t> first, std::span<const std::size_t> second) {
    RowList rows;
    rows.reserve(std::max(first.size(), second.size()));
    std::ranges::set_union(first, second, std::back_inserter(rows));
    return rows;
}

RowList shared(std::span<const std::size_t> first, std::span<const std::size_t> second) {
    RowList rows;
    std::ranges::set_intersection(first, second, std::back_inserter(rows));
    return rows;
}

RowList except(std::span<const std::size_t> all, std::span<const std::size_t> unwanted) {
    RowList rows;
    std::ranges::set_difference(all, unwanted, std::back_inserter(rows));
    return rows;
}

RowList unitedAll(std::span<const RowList> lists) {
    // A bit for each row. Merging list by list would go over the early ones again and again.
    std::vector<std::uint64_t> words;
    for (const RowList& list : lists) {
        words.resize(std::max(words.size(), list.empty() ? 0 : std::ranges::max(list) / 64 + 1));
        for (const std::size_t row : list)
            words[row / 64] |= std::uint64_t{1} << (row % 64);
    }
    RowList rows;
    for (std::size_t index = 0; index < words.size(); ++index)
        for (std::uint64_t word = words[index]; word != 0; word &= word - 1)
            rows.push_back(64 * index + std::countr_zero(word));
    return rows;
}

RowList firstRows(std::size_t count) {
    RowList rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

RowList spreadRows(std::size_t count, std::size_t most) {
    // One row from each stretch, at a shifting place in it, so that a table with a period is not seen in one
    // phase.
    RowList chosen(std::min(most, count));
    const std::size_t stretch = count / std::max<std::size_t>(chosen.size(), 1);
    for (std::size_t place = 0; place < chosen.size(); ++place)
        chosen[place] = place * count / chosen.size() + (place * 0x9E3779B9U >> 8U) % stretch;
    return chosen;
}

RowList rowNumbers(RowList rows) {
    for (std::size_t& row : rows)
        ++row;
    return rows;
}

} // namespace fenceline
