#include "engine/measure/row_cache.h"

#include "engine/base/parallel.h"

namespace fenceline {

const RowList& RowCache::of(const Constraint& constraint) {
    prepare({constraint});
    entries_.splice(entries_.begin(), entries_, std::ranges::find(entries_, constraint, &Entry::first));
    return entries_.front().second;
}

void RowCache::prepare(std::vector<Constraint> constraints) {
    constexpr std::size_t mostRowsKept = 4'000'000;
    std::erase_if(constraints, [this](const Constraint& each) {
        return std::ranges::count(entries_, each, &Entry::first) > 0;
    });
    if (constraints.empty())
        return;
    std::size_t held = 0;
    std::erase_if(entries_,
                  [&](const Entry& entry) { return (held += 500 + entry.second.size()) > mostRowsKept; });
    std::vector<RowList> measured(constraints.size());
    parallelFor(measured.size(), [&](std::size_t index) {
        measured[index] = points_.tableRows(measure_(constraints[index], points_));
    });
    for (std::size_t index = 0; index < measured.size(); ++index)
        entries_.emplace_front(std::move(constraints[index]), std::move(measured[index]));
}

} // namespace fenceline
