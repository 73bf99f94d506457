#pragma once

#include <numeric>
#include <vector>

namespace fenceline {

/// Stable, by codes that are less than the count.
template <typename Item, typename CodeOf>
void sortByCodes(std::vector<Item>& items, std::size_t count, const CodeOf& codeOf) {
    std::vector<std::size_t> starts(count + 1);
    for (const Item& item : items)
        ++starts[codeOf(item) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Item> sorted(items.size());
    for (const Item& item : items)
        sorted[starts[codeOf(item)]++] = item;
    items = std::move(sorted);
}

} // namespace fenceline
