#include "engine/discover/evidence.h"

#include "engine/base/parallel.h"
#include "engine/base/stop.h"
#include "engine/data/grain.h"
#include "engine/data/row_list.h"
#include "engine/measure/exact.h"
#include "engine/measure/interval.h"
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
        keys[column] = {extent.min, extent.max, sumOf(column), points.names()[column]};
    });
    Columns columns = firstRows(points.width());
    std::ranges::sort(
        columns, {}, [&](std::size_t column) -> const auto& { return keys[column]; });
    return columns;
}

/// Two different rows are all but certain to differ in these.
std::vector<std::uint64_t> fingerprints(const Points& points, const Columns& columns, std::uint64_t seed) {
    std::vector<std::uint64_t> prints(points.rows(), mixed(seed + 1));
    parallelStretches(prints.size(), stretch, [&](std::size_t first, std::size_t end) {
        for (const std::size_t column : columns) {
            const std::span<const double> cells = points.column(column);
            for (std::size_t row = first; row < end; ++row)
                prints[row] = mixed(prints[row] ^ bitsOf(cells[row]));
        }
    });
    return prints;
}

} // namespace

Evidence::Evidence(const Points& points, bool keepsAll, std::span<const std::size_t> trusted,
                   std::uint64_t seed)
    : points_(points), columns_(orderedByCells(points)), keepsAll_(keepsAll), rows_(points.rows()),
      count_(points.rows()) {
    std::vector<std::uint64_t> prints = fingerprints(points, columns_, seed);
    markRepeats(prints);
    drawSample(prints);
    double gridPoints = 1;
    for (std::size_t column = 0; column < points.width(); ++column) {
        grains_.push_back(grainOf({sample_->columns[column].data(), sample_->size()}, points.column(column),
                                  points.extents()[column]));
        gridPoints *= 1 + points.extents()[column].span() / grains_.back();
    }
    isCoarse_ = static_cast<double>(std::max(5 * count_, points.rows())) >= gridPoints;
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
            rows_[*row].isDistinct = rows_[*row].isTrusted = true;
        }
}

void Evidence::markRepeats(std::span<const std::uint64_t> prints) {
    // A sieve of bits first finds the few that may be repeats, since it fits in the cache where a table of
    // all would not.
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
            rows_[row].isDistinct = false;
            --count_;
        }
    }
}

void Evidence::drawSample(std::span<const std::uint64_t> prints) {
    // The rows with the least fingerprints are a random choice, and the same one in any order.
    Podium least(mostInSample, -1.2 * mostInSample / static_cast<double>(count_) * 0x1p53);
    for (std::size_t row = 0; row < prints.size(); ++row) {
        rows_[row].fold = static_cast<std::uint8_t>((prints[row] >> 8U) * folds >> 56U) & 7U;
        if (rows_[row].isDistinct)
            least.offer(-static_cast<double>(static_cast<std::int64_t>(prints[row] >> 11U)), row);
    }
    PointSet sample{std::vector<Eigen::VectorXd>(points_.width())};
    for (const RankedRow& each : std::move(least).ranking())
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
    Mask isIn(sample_->size());
    std::ranges::transform(sample_->rows, isIn.begin(), [this](std::size_t row) { return rows_[row].isIn; });
    if (!isIn.all())
        sample_ = std::make_shared<const PointSet>(sample_->where(isIn));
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
    for (Row& row : rest.rows_) {
        const bool goes = row.fold == fold && row.isIn;
        rest.count_ -= goes && row.isDistinct ? 1 : 0;
        row.isIn = row.isIn && !goes;
    }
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
    const auto above = [&](double floor) {
        Podium podium(count, floor);
        Band lower{-infinity, floor};
        points_.scanOutside(form, lower, [&](std::size_t row, double height) {
            if (counts(row))
                podium.offer(height, row);
            lower.high = podium.floor();
        });
        return std::move(podium).ranking();
    };
    // The sample tells about how high the last of them is, which all but always saves ranking the lower ones.
    const std::vector<RankedRow> some =
        topOfSample(form, 12 + 3 * count * sample_->size() / (2 * count_ + 1));
    const std::vector<RankedRow> quick = above(some.empty() ? -infinity : some.back().height);
    return quick.size() == count ? quick : above(-infinity);
}

std::vector<std::size_t> Evidence::rowsOutside(const Form& form, double low, double high) const {
    std::vector<std::size_t> outside;
    points_.scanOutside(form, {std::nextafter(low, -infinity), std::nextafter(high, infinity)},
                        [&](std::size_t row, double height) {
                            if (rows_[row].isIn && (height < low || height > high))
                                outside.push_back(row);
                        });
    return outside;
}

void Evidence::setAside(std::span<const std::size_t> rows) {
    for (const std::size_t row : rows)
        if (maySetAside(row) && rows_[row].isIn) {
            count_ -= counts(row) ? 1 : 0;
            ++setAside_;
            rows_[row].isIn = false;
        }
    if (!rows.empty())
        keepInSample();
}

Columns Evidence::continuous(Columns columns) const {
    std::erase_if(columns, [this](std::size_t column) {
        std::map<double, Eigen::Index> counts;
        const Eigen::VectorXd known = sample_->knownHeights({{column, 1}});
        const Eigen::Index some = std::min<Eigen::Index>(known.size(), 400);
        for (const double cell : known.head(some))
            if (5 * ++counts[cell] > some)
                return true;
        return counts.size() < 16;
    });
    return columns;
}

double Evidence::roundingBand(const Form& form) const {
    double band = 8 * roundingError(form, points_.extents());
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
    const bool isFine = form.size() > 1 && !isWholeForm && roundingBand(form) < 1e-5 * reach;
    return isFine ? roundingBand(form) : 2 * roundingError(form, points_.extents());
}

} // namespace fenceline
