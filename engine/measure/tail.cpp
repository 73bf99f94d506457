#include "engine/measure/tail.h"

#include "engine/measure/effort.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/thresholds.h"

#include <array>
#include <numeric>

namespace fenceline {
namespace {

/// The rows behind the strays that show the shape of the tail.
constexpr std::size_t witnesses = 256;
/// The powers 0, 1/4, ..., 2.
constexpr std::size_t shapes = 9;
using ByShape = std::array<double, shapes>;

/// The logarithm of the density of the gaps, whatever their scale.
ByShape likelihoods(std::span<const double> heights) {
    ByShape sums{};
    const std::size_t gaps = heights.size() - 1;
    for (std::size_t rank = 1; rank <= gaps; ++rank) {
        const double factor = std::sqrt(std::sqrt(static_cast<double>(rank)));
        double weighted = heights[rank - 1] - heights[rank];
        for (double& sum : sums) {
            sum += weighted;
            weighted *= factor;
        }
    }
    for (std::size_t shape = 0; shape < shapes; ++shape)
        sums[shape] = static_cast<double>(shape) / 4 * logFactorial(gaps) + logFactorial(gaps - 1) -
                      static_cast<double>(gaps) * std::log(sums[shape]);
    return sums;
}

/// The same for a cliff that noise has blurred, which gives its first rows an exponential tail.
double noisyLikelihood(std::span<const double> heights) {
    const std::size_t gaps = heights.size() - 1;
    double best = -std::numeric_limits<double>::infinity();
    for (const std::size_t noisy : {4, 16, 64}) {
        double sum = 0;
        for (std::size_t rank = 1; rank <= gaps; ++rank)
            sum += (heights[rank - 1] - heights[rank]) * static_cast<double>(rank) /
                   static_cast<double>(rank + noisy);
        best = std::max(best, logFactorial(gaps - 1) - priceOfPicking(noisy, gaps + noisy) -
                                  static_cast<double>(gaps) * std::log(sum));
    }
    return best;
}

/// Strays lie anywhere between the edge and the first of them, which may be at any scale.
double oddsOfStrays(std::span<const double> heights, std::size_t count, std::size_t rows, Fill fill) {
    const auto strays = static_cast<double>(count);
    const double scattered = logFactorial(count - 1) - strays * std::log(heights[0] - heights[count]);
    // Each costs as much as any statement, except that past an even cliff the first pays for all. Where
    // strays are known to occur, it is only their number that is new.
    ByShape behind = likelihoods(heights.subspan(count));
    for (std::size_t shape = 0; shape < shapes; ++shape) {
        const double taper = fill == Fill::Unknown ? 1 : std::min(static_cast<double>(shape) / 4, 1.0);
        behind[shape] += fill == Fill::Littered && taper < 1
                             ? 0
                             : std::lerp(1, strays, taper) * std::log(chance) - std::log(rows);
    }
    // That the edge is blurred is a statement too, with a number in it.
    const double none = std::max(std::ranges::max(likelihoods(heights)),
                                 noisyLikelihood(heights) - priceOfNumber(rows) - priceOfChance);
    return scattered + std::ranges::max(behind) - none - std::log(strays);
}

/// Rounding has put rows on one level that would have been spread halfway to the next ones. A last level with
/// several rows is left out, as there may be more of it.
std::vector<double> withTiesSpread(std::span<const double> heights, double noise, std::size_t most) {
    std::vector<double> spread;
    for (auto first = heights.begin(), end = first; first != heights.end() && spread.size() < most;
         first = end) {
        end = std::find_if(first, heights.end(), [&](double height) { return height < *first - noise; });
        if (end - first == 1) {
            spread.push_back(*first);
        } else if (end != heights.end()) {
            const double high = first == heights.begin() ? *first : std::midpoint(first[-1], *first);
            const double step = (high - std::midpoint(*first, *end)) / static_cast<double>(end - first);
            for (std::ptrdiff_t tied = 0; tied < end - first && spread.size() < most; ++tied)
                spread.push_back(high - step * (static_cast<double>(tied) + 0.5));
        }
    }
    return spread;
}

} // namespace

double sharpness(std::span<const double> heights) {
    if (heights.size() < 2 || heights.front() == heights.back())
        return static_cast<double>(heights.size()) - 1;
    const std::vector<double> spread = withTiesSpread(heights, 0, heights.size());
    if (spread.size() < 2)
        return 0;
    const ByShape all = likelihoods(spread);
    return all[0] - all[2];
}

double meanGap(std::span<const double> heights, std::size_t count) {
    count = std::min(count, heights.size() - 1);
    return count == 0 ? 0 : (heights[0] - heights[count]) / static_cast<double>(count);
}

std::size_t tailLength(std::size_t rows) {
    return std::clamp<std::size_t>(rows / 4, 24, mostExceptions(rows) + witnesses);
}

Strays findStrays(std::span<const double> heights, double noise, std::size_t rows, Fill fill, double spread) {
    const double lowest = heights[std::min(mostExceptions(rows), heights.size() - 1)];
    std::vector<double> distinct(heights.size());
    const std::span<const double> levels(
        distinct.begin(),
        std::ranges::unique_copy(heights, distinct.begin(), [noise](double one, double next) {
            return one - next <= noise;
        }).out);
    // The nearest stray stands clear, and all of them lie far less densely than the levels behind. The few
    // clearest such places are tried.
    const double clear = priceOfChance;
    std::vector<std::pair<double, std::size_t>> places;
    for (std::size_t count = 1; count + 1 < levels.size() && levels[count] >= lowest - noise; ++count)
        if (const double gap = levels[count - 1] - levels[count],
            jump = gap / meanGap(levels.subspan(count), threshold::rowsInGap);
            jump > clear && threshold::straysClearance * gap >= spread &&
            meanGap(levels, count) > clear * meanGap(levels.subspan(count), threshold::rowsInLongGap + 2))
            places.emplace_back(jump, count);
    std::ranges::sort(places, std::greater());
    places.resize(std::min<std::size_t>(places.size(), effort::placesOfStrays));

    std::size_t best = 0;
    double bestOdds = 0;
    for (const auto& [jump, count] : places) {
        std::vector<double> tail =
            withTiesSpread({std::ranges::find(heights, levels[count]), heights.end()}, noise, witnesses);
        tail.insert(tail.begin(), levels.begin(), levels.begin() + static_cast<std::ptrdiff_t>(count));
        if (const double odds = tail.size() > count + 2 ? oddsOfStrays(tail, count, rows, fill) : 0;
            odds > bestOdds) {
            best = count;
            bestOdds = odds;
        }
    }
    return {{levels.begin(), levels.begin() + static_cast<std::ptrdiff_t>(best)}, levels[best]};
}

} // namespace fenceline
