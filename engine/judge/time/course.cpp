#include "engine/judge/time/course.h"

#include "engine/measure/exceptions.h"
#include "engine/measure/thresholds.h"

#include <numeric>
#include <vector>

namespace fenceline {
namespace {

struct Stretch {
    std::vector<double> heights; ///< Highest first.
    double level = 0;            ///< The mean of its ranks, which go from -1/2 to 1/2.

    double top() const { return heights.front(); }
    double rows() const { return static_cast<double>(heights.size()); }
};

/// Those that have rows, and the sum of the squares of all ranks.
std::pair<std::vector<Stretch>, double> stretchesOf(std::span<const Reading> readings) {
    std::vector<Reading> ranked;
    std::ranges::copy_if(readings, std::back_inserter(ranked), [](const Reading& each) {
        return std::isfinite(each.height) && each.stretch < stretchesOfTime;
    });
    if (!std::ranges::is_sorted(ranked, std::greater(), &Reading::height))
        std::ranges::sort(ranked, std::greater(), &Reading::height);
    std::vector<Stretch> all(stretchesOfTime);
    double squares = 0;
    for (std::size_t first = 0, end = 0; first < ranked.size(); first = end) {
        while (end < ranked.size() && ranked[end].height == ranked[first].height)
            ++end;
        const double rank = 0.5 - static_cast<double>(first + end) / static_cast<double>(2 * ranked.size());
        for (const auto& [height, stretch] : std::span(ranked).subspan(first, end - first)) {
            all[stretch].heights.push_back(height);
            all[stretch].level += rank;
            squares += rank * rank;
        }
    }
    std::erase_if(all, [](const Stretch& each) { return each.heights.empty(); });
    for (Stretch& each : all)
        each.level /= each.rows();
    return {std::move(all), squares};
}

/// How often the level goes from its lowest third to its highest, or back.
std::size_t swingsOf(std::span<const Stretch> all) {
    const auto [low, high] = std::ranges::minmax_element(all, {}, &Stretch::level);
    std::size_t swings = 0;
    int last = 0;
    for (const Stretch& each : all) {
        const double place = 3 * (each.level - low->level) / (high->level - low->level);
        const int side = place < 1 ? -1 : place > 2 ? 1 : last;
        swings += side * last < 0 ? 1 : 0;
        last = side;
    }
    return swings;
}

/// Whether most stretches differ from the third before, by more than twice the error of their levels.
bool changesAllAlong(std::span<const Stretch> all, double variance) {
    constexpr std::size_t lag = 3;
    std::size_t changes = 0;
    for (std::size_t place = lag; place < all.size(); ++place)
        changes += std::pow(all[place].level - all[place - lag].level, 2) >
                           4 * variance * (1 / all[place].rows() + 1 / all[place - lag].rows())
                       ? 1
                       : 0;
    return 2 * changes + lag > all.size();
}

/// Tries each fifth of the later half against the top of the rows before it, less their slips.
bool passesEarlierRows(std::span<const Stretch> all) {
    std::vector<double> earlier;
    std::size_t failures = 0;
    bool hasFailed = false;
    for (std::size_t fifth = 0; fifth < 5; ++fifth) {
        std::vector<double> own;
        for (std::size_t place = all.size() * fifth / 5; place < all.size() * (fifth + 1) / 5; ++place)
            own.insert(own.end(), all[place].heights.begin(), all[place].heights.end());
        if (fifth >= 2 && !earlier.empty()) {
            const std::size_t slips = mostSlips(earlier.size()) - 1;
            std::ranges::nth_element(earlier, earlier.begin() + static_cast<std::ptrdiff_t>(slips),
                                     std::greater());
            const auto passing = static_cast<double>(
                std::ranges::count_if(own, [top = earlier[slips]](double height) { return height > top; }));
            const auto rows = static_cast<double>(own.size());
            // Rows in no order would have had to put all of those in this fifth.
            hasFailed = passing > threshold::passingShare * rows &&
                        passing * std::log1p(static_cast<double>(earlier.size()) / rows) > 2 * priceOfChance;
            failures += hasFailed ? 1 : 0;
        }
        earlier.insert(earlier.end(), own.begin(), own.end());
    }
    return hasFailed || failures > 1;
}

bool fallsInEachFifth(std::span<const Stretch> all) {
    std::vector<double> tops(std::min<std::size_t>(5, all.size()), -std::numeric_limits<double>::infinity());
    for (std::size_t place = 0; place < all.size(); ++place) {
        double& top = tops[place * tops.size() / all.size()];
        top = std::max(top, all[place].top());
    }
    return std::ranges::adjacent_find(tops, std::less_equal()) == tops.end();
}

bool liesOnTopAtTimesApart(std::span<const Stretch> all) {
    const double top = std::ranges::max_element(all, {}, &Stretch::top)->top();
    std::vector<std::size_t> times;
    for (std::size_t place = 0; place < all.size(); ++place)
        times.insert(times.end(), std::ranges::count(all[place].heights, top), place);
    return times.size() >= threshold::rowsInCrowd && 4 * (times.back() - times.front()) > all.size();
}

/// The mean by which the highest quarter of the tops passes the next.
double tailOfTops(std::span<const Stretch> all) {
    std::vector<double> tops(all.size());
    std::ranges::transform(all, tops.begin(), &Stretch::top);
    std::ranges::sort(tops, std::greater());
    const std::ptrdiff_t some = (std::ssize(tops) + 2) / 4;
    return std::reduce(tops.begin(), tops.begin() + some) / static_cast<double>(some) - tops[some];
}

} // namespace

Course::Course(std::span<const Reading> readings) {
    const auto [all, squares] = stretchesOf(readings);
    double rows = 0;
    double between = 0;
    for (const Stretch& each : all) {
        rows += each.rows();
        between += each.rows() * each.level * each.level;
    }
    if (all.size() < 2 || squares == 0 || rows < threshold::rowsForRelation)
        return;
    const auto count = static_cast<double>(all.size());
    // With a row or so in each stretch, only its neighbours show what the noise is.
    double within = std::max(squares - between, 0.0);
    double freedom = rows - count;
    for (std::size_t place = 1; place < all.size() && rows < 3 * count; ++place, ++freedom)
        within += std::pow(all[place].level - all[place - 1].level, 2) /
                  (1 / all[place].rows() + 1 / all[place - 1].rows());
    slowShare = std::max(1 - within / freedom / (squares / (rows - 1)), 0.0);
    isGradual = changesAllAlong(all, within / freedom);
    wanders = slowShare > threshold::wanderingShare && swingsOf(all) < threshold::swingsOfCycle &&
              gainOf(slowShare, static_cast<std::size_t>(rows)) > 4 * priceOfChance;
    advances = passesEarlierRows(all);
    retreats = fallsInEachFifth(all);
    isCapped = liesOnTopAtTimesApart(all);
    tail = tailOfTops(all);
}

} // namespace fenceline
