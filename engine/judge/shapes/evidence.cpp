#include "engine/judge/shapes/evidence.h"

#include "engine/base/parallel.h"
#include "engine/base/stop.h"
#include "engine/data/grain.h"
#include "engine/data/row_list.h"
#include "engine/judge/shapes/top_row_cache.h"
#include "engine/measure/effort.h"
#include "engine/measure/exact.h"
#include "engine/measure/interval.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

#include <bit>
#include <map>
#include <unordered_map>
#include <utility>

namespace fenceline {
namespace {

constexpr std::size_t mostInSample = 12'000;
constexpr std::size_t stretch = 16'384;

Columns orderedByCells(const Points& points) {
    const auto sumOf = [&](std::size_t column) {
        std::uint64_t sum = 0;
        for (const double cell : points.column(column))
            sum += mixed(bitsOf(cell));
        return sum;
    };
    std::vector<std::tuple<double, double, std::uint64_t, std::string>> keys(points.width());
    parallelFor(keys.size(), [&](std::size_t column) {
        const Extent& extent = points.extents()[column];
        const auto isTied = [&](const Extent& other) {
            return other.min == extent.min && other.max == extent.max;
        };
        keys[column] = {extent.min, extent.max,
                        std::ranges::count_if(points.extents(), isTied) > 1 ? sumOf(column) : 0,
                        points.names()[column]};
    });
    Columns columns = firstRows(points.width());
    std::ranges::sort(
        columns, {}, [&](std::size_t column) -> const auto& { return keys[column]; });
    return columns;
}

/// Two different rows are all but certain to differ in these.
Eigen::VectorX<std::uint64_t> fingerprints(const Points& points, const Columns& columns, std::uint64_t seed) {
    Eigen::VectorX<std::uint64_t> all(points.rows());
    parallelStretches(points.rows(), stretch, [&, prints = all.data()](std::size_t first, std::size_t end) {
        std::fill(prints + first, prints + end, mixed(seed + 1));
        for (const std::size_t column : columns) {
            const std::span<const double> cells = points.column(column);
            for (std::size_t row = first; row < end; ++row)
                prints[row] = mixed(prints[row] ^ bitsOf(cells[row]));
        }
    });
    return all;
}

/// The rows that share their first bits with another. Two bits for each such start fit in the cache, where a
/// table of all prints would not.
RowList maybeRepeated(std::span<const std::uint64_t> prints) {
    struct Sieve {
        std::uint32_t once = 0;
        std::uint32_t twice = 0;
    };
    const int shift = 61 - static_cast<int>(std::bit_width(prints.size() | 4U));
    std::array<std::vector<Sieve>, 2> halves;
    parallelFor(2, [&](std::size_t half) {
        std::vector<Sieve>& sieves = halves.at(half);
        sieves.resize(std::size_t{1} << (59 - shift));
        const std::size_t end = prints.size() * (half + 1) / 2;
        for (std::size_t first = prints.size() * half / 2; first < end; first += stretch, stopIfAsked())
            for (const std::uint64_t print : prints.subspan(first, std::min(stretch, end - first))) {
                auto& [once, twice] = sieves[print >> shift >> 5U];
                const std::uint32_t bit = 1U << (print >> shift & 31U);
                twice |= once & bit;
                once |= bit;
            }
    });
    std::vector<Sieve>& all = halves[0];
    parallelStretches(all.size(), stretch, [&](std::size_t first, std::size_t end) {
        for (std::size_t word = first; word < end; ++word)
            all[word].twice |= halves[1][word].twice | (all[word].once & halves[1][word].once);
    });
    halves[1] = std::vector<Sieve>();
    std::vector<RowList> parts(prints.size() / stretch + 1);
    parallelStretches(prints.size(), stretch, [&](std::size_t first, std::size_t end) {
        RowList some(end - first);
        auto next = some.begin();
        for (std::size_t row = first; row < end; ++row) { // Without a branch, which would often miss.
            *next = row;
            next += all[prints[row] >> shift >> 5U].twice >> (prints[row] >> shift & 31U) & 1U;
        }
        parts[first / stretch].assign(some.begin(), next);
    });
    RowList suspects;
    for (const RowList& part : parts)
        suspects.insert(suspects.end(), part.begin(), part.end());
    return suspects;
}

} // namespace

Evidence::Evidence(const Points& points, bool keepsAll, std::span<const std::size_t> trusted,
                   std::uint64_t seed, const Circumstances& circumstances)
    : points_(points), circumstances_(&circumstances), columns_(orderedByCells(points)), keepsAll_(keepsAll),
      rows_(points.rows()), count_(points.rows()), cache_(std::make_shared<TopRowCache>()) {
    Eigen::VectorX<std::uint64_t> all = fingerprints(points, columns_, seed);
    const std::span prints(all.data(), points.rows());
    markRepeats(prints);
    drawSample(prints);
    double gridPoints = 1;
    for (std::size_t column = 0; column < points.width(); ++column) {
        grains_.push_back(grainOf({sample_->columns[column].data(), sample_->size()}, points.column(column),
                                  points.extents()[column]));
        timeUnits_.push_back(timeUnitOf(points.names()[column], points.extents()[column]));
        gridPoints *= 1 + points.extents()[column].span() / grains_.back();
    }
    isCoarse_ = static_cast<double>(std::max(threshold::coarseGrid * count_, points.rows())) >= gridPoints;
    if (isCoarse_) {
        std::unordered_map<std::uint64_t, std::uint64_t> copies;
        for (std::uint64_t& print : prints)
            print = mixed(print + copies[print]++);
        rows_.assign(points.rows(), {});
        count_ = points.rows();
        drawSample(prints);
    }
    for (const std::size_t tableRow : trusted)
        if (const std::optional<std::size_t> row = points_.rowAt(tableRow)) {
            count_ += rows_[*row].isDistinct ? 0 : 1;
            countsByFold_.at(foldOf(*row)) += rows_[*row].isDistinct ? 0 : 1;
            rows_[*row].isDistinct = rows_[*row].isTrusted = true;
        }
}

void Evidence::markRepeats(std::span<const std::uint64_t> prints) {
    const RowList suspects = maybeRepeated(prints);
    std::vector<std::uint64_t> slots(std::bit_ceil(suspects.size() + suspects.size() / 2 + 2));
    for (std::size_t done = 0; const std::size_t row : suspects) {
        if (done++ % stretch == 0)
            stopIfAsked();
        const std::uint64_t print = prints[row] | 1U;
        std::size_t slot = (print >> 16U) & (slots.size() - 1);
        while (slots[slot] != 0 && slots[slot] != print)
            slot = (slot + 1) & (slots.size() - 1);
        if (std::exchange(slots[slot], print) == print) {
            rows_[row].isDistinct = false;
            --count_;
        }
    }
}

void Evidence::drawSample(std::span<const std::uint64_t> prints) {
    // The rows with the least fingerprints are a random choice, and the same one in any order.
    const double floor = -effort::spareDraws * mostInSample / static_cast<double>(count_) * 0x1p53;
    struct Draw {
        std::array<std::size_t, folds> counts{};
        std::vector<RankedRow> rows;
    };
    const bool isInTime = timeline().isKnown();
    std::vector<Draw> draws(prints.size() / stretch + 1);
    parallelStretches(prints.size(), stretch, [&](std::size_t first, std::size_t end) {
        Draw draw;
        for (std::size_t row = first; row < end; ++row) {
            const std::size_t fold = isInTime ? timeline().stretchOf(points_.tableRow(row)) %
                                                    stretchesOfTime * folds / stretchesOfTime
                                              : (prints[row] >> 8U) * folds >> 56U;
            const bool isDistinct = rows_[row].isDistinct;
            rows_[row] = {static_cast<std::uint8_t>(fold & 7U), isDistinct};
            draw.counts[fold] += isDistinct ? 1 : 0;
            if (const double height = -static_cast<double>(static_cast<std::int64_t>(prints[row] >> 11U));
                height > floor && isDistinct)
                draw.rows.push_back({height, row});
        }
        draws[first / stretch] = std::move(draw);
    });
    std::vector<RankedRow> least;
    countsByFold_ = {};
    for (const auto& [counts, rows] : draws) {
        std::ranges::transform(countsByFold_, counts, countsByFold_.begin(), std::plus());
        least.insert(least.end(), rows.begin(), rows.end());
    }
    sortByHeight(least);
    least.resize(std::min(least.size(), mostInSample));
    PointSet sample{std::vector<Eigen::VectorXd>(points_.width())};
    for (const RankedRow& each : least)
        sample.rows.push_back(each.row);
    parallelFor(points_.width(), [&](std::size_t column) {
        sample.columns[column].resize(std::ssize(sample.rows));
        std::ranges::transform(sample.rows, sample.columns[column].begin(),
                               [cells = points_.column(column)](std::size_t row) { return cells[row]; });
    });
    sample_ = std::make_shared<const PointSet>(std::move(sample));
    extents_.clear();
    keepInSample();
}

void Evidence::keepInSample() {
    Mask stays(sample_->size());
    std::ranges::transform(sample_->rows, stays.begin(), std::bind_front(&Evidence::isIn, this));
    if (!stays.all())
        sample_ = std::make_shared<const PointSet>(sample_->where(stays));
    else if (!extents_.empty())
        return;
    extents_.resize(points_.width());
    for (std::size_t column = 0; column < extents_.size(); ++column) {
        const Extent own = extentOf({sample_->columns[column].data(), sample_->size()});
        extents_[column] = own.span() > 0 ? own : points_.extents()[column];
    }
}

Evidence Evidence::without(std::size_t fold) const {
    Evidence rest = *this;
    rest.heldOut_ = fold;
    rest.count_ -= std::exchange(rest.countsByFold_.at(fold), 0);
    rest.keepInSample();
    return rest;
}

std::vector<RankedRow> Evidence::topOfSample(const Form& form, std::size_t count) const {
    std::vector<RankedRow> ranking = highestOf(sample_->heights(form), count);
    for (RankedRow& each : ranking)
        each.row = sample_->rows[each.row];
    return ranking;
}

std::vector<RankedRow> Evidence::top(const Form& form, std::size_t count) const {
    if (count_ == sample_->size())
        return topOfSample(form, count);
    const auto topOf = [&](const std::shared_ptr<const TopRowCache::Peak>& peak) {
        std::vector<RankedRow> ranking;
        for (std::size_t place = 0; peak && place < peak->rows.size() && ranking.size() < count; ++place)
            if (counts(peak->rows[place].row))
                ranking.push_back(peak->rows[place]);
        return ranking;
    };
    if (std::vector<RankedRow> known = topOf(cache_->known(form)); known.size() == count)
        return known;
    // The sample tells about how high the last of them is, unless many rows tie there.
    if (const std::vector<RankedRow> some =
            topOfSample(form, effort::spareTopRows + 3 * count * sample_->size() / (2 * count_ + 1));
        !some.empty())
        if (std::vector<RankedRow> quick = topOf(cache_->survey(points_, form, some.back().height));
            quick.size() == count)
            return quick;
    TopRows topRows(count, -infinity);
    Band lower{-infinity, -infinity};
    points_.scanOutside(form, lower, [&](std::size_t row, double height) {
        if (counts(row))
            topRows.offer(height, row);
        lower.high = std::nextafter(topRows.floor(), infinity);
    });
    return std::move(topRows).ranking();
}

std::vector<std::size_t> Evidence::rowsOutside(const Form& form, double low, double high) const {
    std::vector<std::size_t> outside;
    const auto note = [&](std::size_t row, double height) {
        if (isIn(row) && (height < low || height > high))
            outside.push_back(row);
    };
    if (const auto peak = cache_->known(form); peak && low == -infinity && high >= peak->floor) {
        for (const auto& [height, row] : peak->rows)
            note(row, height);
        std::ranges::sort(outside);
    } else {
        points_.scanOutside(form, {std::nextafter(low, -infinity), std::nextafter(high, infinity)}, note);
    }
    return outside;
}

void Evidence::setAside(std::span<const std::size_t> rows) {
    for (const std::size_t row : rows)
        if (maySetAside(row) && isIn(row)) {
            count_ -= counts(row) ? 1 : 0;
            countsByFold_.at(foldOf(row)) -= counts(row) ? 1 : 0;
            ++setAside_;
            rows_[row].isAside = true;
        }
    if (!rows.empty())
        keepInSample();
}

std::size_t Evidence::trialsIn(std::size_t fold) const {
    if (!timeline().isKnown())
        return countsByFold_.at(fold);
    return std::ranges::count_if(rows_, [fold](const Row& row) { return row.fold == fold && !row.isAside; });
}

double Evidence::setAsideShare() const {
    const double share = static_cast<double>(setAside_) / static_cast<double>(rows_.size());
    if (setAside_ == 0 || !timeline().isKnown())
        return share;
    const auto latest = static_cast<double>(
        std::ranges::count_if(rows_, [](const Row& row) { return row.fold == folds - 1 && row.isAside; }));
    return std::max(share, latest / (latest + static_cast<double>(trialsIn(folds - 1)) + 1));
}

bool Evidence::hasMovingColumn(const Columns& columns) const {
    return std::ranges::any_of(columns, [this](std::size_t column) {
        return runsOn(timeUnits_[column]) || timeline().moves(points_.positions()[column]);
    });
}

Course Evidence::courseOf(const Form& form) const {
    if (!timeline().isKnown())
        return {};
    const Eigen::VectorXd heights = sample_->heights(form);
    // The rows on an edge differ by their rounding.
    const double grid = threshold::errorsInTie * noise(form);
    std::vector<Reading> readings;
    for (const std::size_t place : firstRows(std::min(sample_->size(), effort::rowsForCourse))) {
        const double height = heights[static_cast<Eigen::Index>(place)];
        readings.push_back({grid > 0 ? std::round(height / grid) * grid : height,
                            timeline().stretchOf(points_.tableRow(sample_->rows[place]))});
    }
    return Course(readings);
}

Columns Evidence::continuous(Columns columns) const {
    std::erase_if(columns, [this](std::size_t column) {
        std::map<double, Eigen::Index> counts;
        const Eigen::VectorXd known = sample_->knownHeights({{column, 1}});
        const Eigen::Index some = std::min<Eigen::Index>(known.size(), effort::rowsForLevels);
        for (const double cell : known.head(some))
            if (threshold::commonValue * ++counts[cell] > some)
                return true;
        return counts.size() < threshold::fewestLevels;
    });
    return columns;
}

double Evidence::roundingBand(const Form& form) const {
    double band = threshold::errorsInEquality / 2 * roundingError(form, points_.extents());
    for (const auto& [column, coefficient, curve] : form) {
        const auto ofFactor = [this](const Argument& one, const Argument& other) {
            return roundingBand(one.form) * intervalOf(other.form, extents_).magnitude();
        };
        const Argument* second = !curve                       ? nullptr
                                 : curve->second.form.empty() ? &curve->first
                                                              : &curve->second;
        band += std::abs(coefficient) *
                (curve ? ofFactor(curve->first, *second) + ofFactor(*second, curve->first) : grains_[column]);
    }
    return band;
}

double Evidence::noise(const Form& form) const {
    double reach = 0;
    bool isWholeForm = true;
    for (const Term& term : isLinear(form) ? std::span(form) : std::span<const Term>()) {
        reach += std::abs(term.coefficient) * extents_[term.column].span();
        isWholeForm = isWholeForm && grains_[term.column] == 1;
    }
    // Cells with this many digits were rounded by a program, and not by their owner.
    const bool isFine =
        form.size() > 1 && !isWholeForm && roundingBand(form) < threshold::programsRounding * reach;
    return isFine ? roundingBand(form) : 2 * roundingError(form, points_.extents());
}

} // namespace fenceline
