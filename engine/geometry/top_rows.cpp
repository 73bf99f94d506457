#include "engine/geometry/top_rows.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fenceline {
namespace {

constexpr auto isHigher = [](const RankedRow& one, const RankedRow& other) {
    return one.height > other.height || (one.height == other.height && one.row < other.row);
};

} // namespace

void sortByHeight(std::vector<RankedRow>& rows) {
    // The heights along an edge spread about evenly, so buckets all but sort them, at a fifth of the time.
    double top = -infinity;
    double bottom = infinity;
    for (const RankedRow& each : rows) {
        top = std::max(top, each.height);
        bottom = std::min(bottom, each.height);
    }
    const double scale = static_cast<double>(2 * rows.size()) / (top - bottom);
    if (rows.size() < 12 || !std::isnormal(scale))
        return void(std::ranges::sort(rows, isHigher));
    const auto bucketOf = [=](const RankedRow& each) {
        return static_cast<std::int64_t>((top - each.height) * scale);
    };
    std::vector<std::uint32_t> starts(2 * rows.size() + 2);
    std::uint32_t fullest = 0;
    for (const RankedRow& each : rows)
        fullest = std::max(fullest, ++starts[bucketOf(each) + 1]);
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<RankedRow> dealt(rows.size());
    for (const RankedRow& each : rows)
        dealt[starts[bucketOf(each)]++] = each;
    rows = std::move(dealt);

    constexpr std::uint32_t few = 16;
    for (std::uint32_t bucket = 0, first = 0; fullest > few && first < rows.size(); first = starts[bucket++])
        if (starts[bucket] - first > few)
            std::sort(rows.begin() + first, rows.begin() + starts[bucket], isHigher);
    for (std::size_t next = 1; next < rows.size(); ++next)
        for (std::size_t place = next; place > 0 && isHigher(rows[place], rows[place - 1]); --place)
            std::swap(rows[place], rows[place - 1]);
}

std::vector<double> heightsOf(std::span<const RankedRow> ranking) {
    std::vector<double> heights(ranking.size());
    std::ranges::transform(ranking, heights.begin(), &RankedRow::height);
    return heights;
}

void TopRows::trim() {
    std::ranges::nth_element(rows_, rows_.begin() + static_cast<std::ptrdiff_t>(places_), isHigher);
    floor_ = rows_[places_].height;
    rows_.resize(places_);
}

std::vector<RankedRow> TopRows::ranking() && {
    sortByHeight(rows_);
    rows_.resize(std::min(rows_.size(), places_));
    return std::move(rows_);
}

} // namespace fenceline
