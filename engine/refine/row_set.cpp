#include "engine/refine/row_set.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/stop.h"
#include "engine/measure/exact.h"
#include "engine/model/number.h"

#include <bit>
#include <map>
#include <utility>

namespace fenceline {
namespace {

/// Edges are found on this many rows, and then placed on all of them.
constexpr std::size_t mostCells = 12'000;
constexpr std::size_t stretch = 16'384;

double grainOf(std::span<const double> values, const Extent& extent) {
    if (extent.whole)
        return 1;
    int last = 0;
    bool allFloats = true;
    for (std::size_t row = 0; row < values.size(); row += values.size() / 300 + 1) {
        last = std::min(last, lastDigit(values[row]));
        allFloats = allFloats && static_cast<float>(values[row]) == values[row];
    }
    if (last == 0) // The few cells with decimals were stepped over.
        last = lastDigit(*std::ranges::find_if_not(values, isWhole));
    return std::max(decimal(1, last), allFloats ? extent.magnitude() * 0x1p-23 : 0);
}

std::vector<std::uint64_t> fingerprints(const Points& points) {
    std::vector<std::uint64_t> prints(points.rows(), 1);
    parallelStretches(prints.size(), stretch, [&](std::size_t first, std::size_t end) {
        for (std::size_t column = 0; column < points.width(); ++column) {
            const std::span<const double> cells = points.column(column);
            for (std::size_t row = first; row < end; ++row) {
                std::uint64_t print = prints[row] ^ std::bit_cast<std::uint64_t>(cells[row] + 0.0);
                print = (print ^ (print >> 32U)) * 0xD6E8FEB86659FD93ULL;
                prints[row] = (print ^ (print >> 32U)) * 0xD6E8FEB86659FD93ULL;
            }
        }
    });
    return prints;
}

} // namespace

RowSet::RowSet(const Points& points, bool keepsAll, Random& random)
    : points_(points), keepsAll_(keepsAll), counts_(points.rows(), 1), count_(points.rows()) {
    double gridPoints = 1;
    for (std::size_t column = 0; column < points.width(); ++column) {
        grains_.push_back(grainOf(points.column(column), points.extents()[column]));
        gridPoints *= 1 + points.extents()[column].span() / grains_.back();
    }
    mergeRepeats();
    isCoarse_ = static_cast<double>(count_) >= gridPoints / 5;
    if (isCoarse_) {
        counts_.assign(points.rows(), 1);
        count_ = points.rows();
    }

    // One row from each stretch of those that count. The shuffle then makes every prefix a fair sample.
    std::vector<std::size_t> chosen(std::min(count_, mostCells));
    for (std::size_t place = 0, row = 0, passed = 0; place < chosen.size(); ++place) {
        const std::size_t first = place * count_ / chosen.size();
        for (const std::size_t wanted = first + random.below((place + 1) * count_ / chosen.size() - first);
             passed <= wanted; ++row)
            passed += counts_[row];
        chosen[place] = row - 1;
    }
    for (const std::size_t place : random.choose(chosen.size(), chosen.size()))
        cells_.rows.push_back(chosen[place]);
    cells_.values.resize(std::ssize(chosen), static_cast<Eigen::Index>(points.width()));
    for (std::size_t column = 0; column < points.width(); ++column)
        for (std::size_t place = 0; place < chosen.size(); ++place)
            cells_.values(place, column) = points.column(column)[cells_.rows[place]];
}

void RowSet::mergeRepeats() {
    // Two different rows are all but certain to differ in their 64-bit fingerprints. A sieve of bits first
    // finds the few that may be repeats, since it fits in the cache where a table of all would not.
    const std::vector<std::uint64_t> prints = fingerprints(points_);
    const int bits = static_cast<int>(std::bit_width(prints.size())) + 3;
    std::vector<bool> isTaken(std::size_t{1} << bits);
    std::vector<bool> isShared(isTaken.size());
    std::size_t suspects = 1;
    for (std::size_t row = 0; row < prints.size(); ++row) {
        const std::size_t bit = prints[row] >> (64 - bits);
        if (isTaken[bit]) {
            suspects += isShared[bit] ? 1 : 2;
            isShared[bit] = true;
        }
        isTaken[bit] = true;
        if (row % stretch == 0)
            stopIfAsked();
    }

    std::vector<std::uint64_t> slots(std::bit_ceil(suspects + suspects / 2 + 1));
    for (std::size_t row = 0; row < prints.size(); ++row) {
        if (row % stretch == 0)
            stopIfAsked();
        if (!isShared[prints[row] >> (64 - bits)])
            continue;
        const std::uint64_t print = prints[row] | 1U;
        std::size_t slot = (print >> 16U) & (slots.size() - 1);
        while (slots[slot] != 0 && slots[slot] != print)
            slot = (slot + 1) & (slots.size() - 1);
        if (std::exchange(slots[slot], print) == print) {
            counts_[row] = 0;
            --count_;
        }
    }
}

void RowSet::trust(std::span<const std::size_t> tableRows) {
    for (const std::size_t tableRow : tableRows)
        if (const std::optional<std::size_t> row = points_.rowAt(tableRow))
            count_ += std::exchange(counts_[*row], trusted) == 0 ? 1 : 0;
}

void RowSet::setAside(std::span<const std::size_t> rows) {
    if (rows.empty())
        return;
    for (const std::size_t row : rows) {
        if (isTrusted(row))
            continue;
        count_ -= counts_[row];
        strays_ += std::exchange(counts_[row], 0);
    }
    std::vector<bool> dropped;
    for (const std::size_t row : cells_.rows)
        dropped.push_back(counts_[row] == 0);
    cells_ = cells_.without(dropped);
}

std::vector<RankedRow> RowSet::top(const Form& form, std::size_t count) const {
    count = std::min(count, count_);
    const auto isHigher = [](const RankedRow& one, const RankedRow& other) {
        return one.height > other.height || (one.height == other.height && one.row < other.row);
    };
    std::vector<RankedRow> best;
    Band lower{-infinity, -infinity};
    const auto trim = [&] {
        std::ranges::nth_element(best, best.begin() + static_cast<std::ptrdiff_t>(count) - 1, isHigher);
        best.resize(count);
        lower.high = best.back().height;
    };
    const auto collect = [&](std::size_t row, double height) {
        if (height > lower.high && counts_[row] != 0)
            best.push_back({height, row});
        if (best.size() >= 2 * count)
            trim();
    };
    // The sample tells about how high the last of them is, which all but always saves ranking the lower ones.
    const auto cellCount = static_cast<double>(cells_.rows.size());
    if (const double share =
            (1.5 * static_cast<double>(count) / static_cast<double>(count_)) + 12 / cellCount;
        count_ > 4 * mostCells && share < 0.5) {
        lower.high = quantile(cells_.heights(form), 1 - share);
        points_.scanOutside(form, lower, collect);
    }
    if (best.size() < count) {
        best.clear();
        lower.high = -infinity;
        points_.scanOutside(form, lower, collect);
    }
    trim();
    std::ranges::sort(best, isHigher);
    return best;
}

std::vector<std::size_t> RowSet::continuous(std::vector<std::size_t> columns) const {
    std::erase_if(columns, [this](std::size_t column) {
        std::map<double, Eigen::Index> counts;
        const Eigen::Index some = std::min<Eigen::Index>(cells_.values.rows(), 400);
        for (const double cell : cells_.values.col(column).head(some))
            if (5 * ++counts[cell] > some)
                return true;
        return counts.size() < 16;
    });
    return columns;
}

double RowSet::roundingBand(const Form& form) const {
    double band = 8 * roundingError(form, points_.extents());
    for (const Term& term : form)
        band += std::abs(term.coefficient) * grains_[term.column];
    return band;
}

double RowSet::noise(const Form& form) const {
    if (!isLinear(form))
        return 2 * roundingError(form, points_.extents());
    const bool isWholeForm =
        std::ranges::all_of(form, [&](const Term& term) { return grains_[term.column] == 1; });
    const bool isFine = form.size() > 1 && !isWholeForm && roundingBand(form) < 1e-5 * reach(form);
    return isFine ? roundingBand(form) : 2 * roundingError(form, points_.extents());
}

double RowSet::reach(const Form& form) const {
    double sum = 0;
    for (const Term& term : form)
        sum += std::abs(term.coefficient) * points_.extents()[term.column].span();
    return sum;
}

} // namespace fenceline
