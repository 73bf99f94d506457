#include "engine/refine/row_set.h"

#include "engine/model/exact.h"
#include "engine/model/number.h"
#include "engine/random.h"

#include <bit>
#include <map>
#include <utility>

namespace fenceline {
namespace {

/// Edges are found on this many rows, and then placed on all of them.
constexpr std::size_t mostCells = 12'000;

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

} // namespace

double quantile(Eigen::VectorXd values, double share) {
    const auto place =
        values.begin() +
        std::min(values.size() - 1, static_cast<Eigen::Index>(share * static_cast<double>(values.size())));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

Eigen::VectorXd Cells::heights(const Form& form) const {
    std::vector<const double*> columns(values.cols());
    for (Eigen::Index column = 0; column < values.cols(); ++column)
        columns[column] = values.col(column).data();
    Eigen::VectorXd sum(values.rows());
    evaluate(form, columns, 0, {sum.data(), static_cast<std::size_t>(sum.size())});
    return sum;
}

Eigen::VectorXd Cells::deviations() const {
    const Eigen::MatrixXd shifted = values.rowwise() - values.row(0); // Makes a constant column exactly 0.
    return (shifted.rowwise() - shifted.colwise().mean()).colwise().norm() / std::sqrt(values.rows());
}

Cells Cells::without(const std::vector<bool>& dropped) const {
    Cells kept;
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        if (dropped[place])
            continue;
        places.push_back(place);
        kept.rows.push_back(rows[place]);
    }
    kept.values = values(places, Eigen::all);
    return kept;
}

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

    // Selection sampling reads the rows in order; the shuffle then makes every prefix a fair sample.
    std::vector<std::size_t> chosen;
    for (std::size_t row = 0, left = count_; chosen.size() < std::min(count_, mostCells); ++row)
        if (counts_[row] != 0 &&
            random.uniform(0, static_cast<double>(left--)) < static_cast<double>(mostCells - chosen.size()))
            chosen.push_back(row);
    for (const std::size_t place : random.choose(chosen.size(), chosen.size()))
        cells_.rows.push_back(chosen[place]);
    cells_.values.resize(std::ssize(chosen), static_cast<Eigen::Index>(points.width()));
    for (std::size_t column = 0; column < points.width(); ++column)
        for (std::size_t place = 0; place < chosen.size(); ++place)
            cells_.values(place, column) = points.column(column)[cells_.rows[place]];
}

void RowSet::mergeRepeats() {
    // An open table of 64-bit fingerprints: two different rows are all but certain to differ in theirs.
    std::vector<std::uint64_t> prints(points_.rows(), 1);
    for (std::size_t column = 0; column < points_.width(); ++column)
        for (std::size_t row = 0; row < prints.size(); ++row) {
            std::uint64_t print =
                prints[row] ^ std::bit_cast<std::uint64_t>(points_.column(column)[row] + 0.0);
            print = (print ^ (print >> 32U)) * 0xD6E8FEB86659FD93ULL;
            prints[row] = (print ^ (print >> 32U)) * 0xD6E8FEB86659FD93ULL;
        }
    const int bits = static_cast<int>(std::bit_width(prints.size() + prints.size() / 2));
    std::vector<std::uint64_t> slots(std::size_t{1} << bits);
    for (std::size_t row = 0; row < prints.size(); ++row) {
        const std::uint64_t print = prints[row] | 1U;
        std::size_t slot = print >> (64 - bits);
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
    double floor = -infinity;
    const auto trim = [&] {
        std::ranges::nth_element(best, best.begin() + static_cast<std::ptrdiff_t>(count) - 1, isHigher);
        best.resize(count);
        floor = best.back().height;
    };
    points_.scan(form, [&](std::size_t first, std::span<const double> values) {
        for (std::size_t offset = 0; offset < values.size(); ++offset)
            if (values[offset] > floor && counts_[first + offset] != 0)
                best.push_back({values[offset], first + offset});
        if (best.size() >= 2 * count)
            trim();
    });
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
