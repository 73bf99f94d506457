#include "engine/refine/laws.h"

#include "engine/base/parallel.h"
#include "engine/refine/edges.h"
#include "engine/refine/simple_numbers.h"

namespace fenceline {
namespace {

/// Most forms are ruled out on this many rows.
constexpr Eigen::Index probeRows = 128;
using Probe = Eigen::Array<double, probeRows, 1>;

class LawSearch {
public:
    LawSearch(const RowSet& rows, const Shuffled& shuffled)
        : rows_(rows), shuffled_(shuffled), width_(rows.points().width()), longest_(width_ <= 20 ? 4 : 3),
          probed_(std::min<Eigen::Index>(probeRows, rows.cells().values.rows())), probes_(width_) {
        for (std::size_t column = 0; column < width_; ++column)
            for (Eigen::Index row = 0; row < probeRows; ++row)
                probes_[column][row] = rows.cells().values(row % probed_, column);
    }

    /// Tries the form, and all longer ones that begin with it.
    void explore(Form& form, const Probe& sum, std::vector<Side>& laws) const {
        if (form.size() == 2 || (form.size() > 2 && hasCrowdedTop(form, sum)))
            if (const std::optional<Side> law = lawOf(form))
                laws.push_back(*law);
        for (std::size_t column = form.back().column + 1; column < width_ && form.size() < longest_; ++column)
            for (const double sign : {1, -1}) {
                if (rows_.points().extents()[column].span() == 0)
                    continue;
                form.push_back({column, sign});
                explore(form, sum + sign * probes_[column], laws);
                form.pop_back();
            }
    }

    const Probe& probe(std::size_t column) const { return probes_[column]; }

private:
    /// Rows crowd at the top, or just under one exception, and not merely because each column is at its own
    /// end.
    bool hasCrowdedTop(const Form& form, const Probe& sum) const {
        const auto values = sum.head(probed_);
        const double noise = rows_.noise(form);
        double top = values.maxCoeff();
        if ((values >= top - noise).count() == 1)
            top = (values < top).select(values, -infinity).maxCoeff();
        double corner = 0;
        for (const Term& term : form) {
            const Extent& extent = rows_.points().extents()[term.column];
            corner += term.coefficient > 0 ? extent.max : -extent.min;
        }
        return top < corner - noise && ((values - top).abs() <= noise).count() >= 4;
    }

    std::optional<Side> lawOf(const Form& form) const {
        const Eigen::ArrayXd heights = rows_.cells().heights(form);
        const Eigen::Index count = heights.size();
        const double noise = rows_.noise(form);
        const auto levelUnder = [&](double level) {
            return (heights < level - noise).select(heights, -infinity).maxCoeff();
        };
        const auto rowsAt = [&](double level) { return ((heights - level).abs() <= noise).count(); };
        const Eigen::Index crowd = std::max<Eigen::Index>(6, count / 50);

        double level = heights.maxCoeff();
        if (rowsAt(level) < crowd) {
            // Past exceptions, the bound must stand out from the level behind it, or this is just a thin
            // tail.
            level = quantile(heights, 0.99 - 1.5 / static_cast<double>(count));
            const Eigen::Index exceptions = (heights > level + noise).count();
            if (rows_.keepsAll() || rowsAt(level) < std::max(crowd, 10 * exceptions) ||
                rowsAt(level) < 4 * rowsAt(levelUnder(level)) ||
                !std::ranges::all_of(
                    form, [&](const Term& term) { return variesAt(level, heights, noise, term.column); }))
                return std::nullopt;
        }
        const double limit = roundestBetween(level - noise, level + noise);
        const double share = shuffled_.refused(form, limit + noise);
        if (share < 0.005 || gainOf(share, count) < 2 * price(form.size(), count) || rowsAt(level) == count)
            return std::nullopt;
        return Side{form, limit, Kind::Rule, Origin::RuleSearch, 0, true, true};
    }

    /// Rows that crowd at one corner, such as all zeros, are no sign of a law between the columns.
    bool variesAt(double level, const Eigen::ArrayXd& heights, double noise, std::size_t column) const {
        const auto isOn = (heights - level).abs() <= noise;
        const auto values = rows_.cells().values.col(column).array();
        const double mean = isOn.select(values, 0).sum() / static_cast<double>(isOn.count());
        return 5 * (isOn && values > mean).count() > isOn.count() / 2 &&
               5 * (isOn && values < mean).count() > isOn.count() / 2;
    }

    const RowSet& rows_;
    const Shuffled& shuffled_;
    std::size_t width_;
    std::size_t longest_;
    Eigen::Index probed_;
    std::vector<Probe> probes_;
};

/// Whether the first rows are far past the rest, both for the tail that those have and for their spread.
bool areTypos(Ranking top, std::size_t count, const Eigen::VectorXd& heights) {
    if (count + 10 > top.size())
        return false;
    const double distance = top[count - 1].height - top[count].height;
    return distance > 24 * meanGap(top.subspan(count), 8) &&
           top[count - 1].height > (quantile(heights, 0.75) - quantile(heights, 0.25)) / 2;
}

void tryOrdering(const Form& form, const RowSet& rows, const Shuffled& shuffled, Orderings& orderings) {
    const std::size_t count = rows.cells().rows.size();
    const std::size_t mostTypos = count >= 100 && !rows.keepsAll() ? count / 100 + 1 : 0;
    const Eigen::VectorXd heights = rows.cells().heights(form);
    if (static_cast<std::size_t>((heights.array() > 0).count()) > std::max<std::size_t>(mostTypos, 1))
        return;
    const double share = shuffled.refused(form, 0);
    if (share < 0.02 || gainOf(share, count) < 1.5 * price(2, count))
        return;
    const std::vector<RankedRow> top = rows.top(form, rows.count() / 100 + 12);
    const std::size_t beyond =
        std::ranges::count_if(top, [](const RankedRow& row) { return row.height > 0; });
    if (beyond == 0 || (mostTypos > 0 && share > 0.1 && areTypos(top, beyond, heights)))
        orderings.sides.push_back({form, 0, Kind::Rule, Origin::RuleSearch, 0, true});
    else if (beyond == 1)
        orderings.nearMisses.push_back(top[0].row);
}

} // namespace

std::vector<Side> findLaws(const RowSet& rows, const Shuffled& shuffled) {
    if (rows.cells().rows.size() < 12)
        return {};
    const LawSearch search(rows, shuffled);
    std::vector<std::vector<Side>> found(2 * rows.points().width());
    parallelFor(found.size(), [&](std::size_t start) {
        Form form{{start / 2, start % 2 == 0 ? 1.0 : -1.0}};
        if (rows.points().extents()[start / 2].span() > 0)
            search.explore(form, form[0].coefficient * search.probe(start / 2), found[start]);
    });
    std::vector<Side> laws;
    for (const std::vector<Side>& some : found)
        laws.insert(laws.end(), some.begin(), some.end());
    std::ranges::stable_sort(laws, {}, [](const Side& law) { return law.form.size(); });
    return laws;
}

Side lengthened(Side side, const RowSet& rows, const Shuffled& shuffled) {
    const auto isUnit = [](const Term& term) { return std::abs(term.coefficient) == 1; };
    const std::vector<RankedRow> top = rows.top(side.form, 100);
    if (!std::ranges::all_of(side.form, isUnit) || !(side.isLaw || sharpness(top) > 0))
        return side;
    const double limit =
        side.isLaw ? side.limit + rows.noise(side.form) : top[0].height + 5 * meanGap(top, 20);
    for (std::size_t column = 0; column < rows.points().width(); ++column) {
        if (rows.points().extents()[column].min < 0 ||
            std::ranges::count(side.form, column, &Term::column) > 0)
            continue;
        Form longer = side.form;
        longer.insert(std::ranges::upper_bound(longer, column, {}, &Term::column), {column, 1});
        if (rows.cells().heights(longer).maxCoeff() <= limit &&
            shuffled.refused(longer, limit) > 1.1 * shuffled.refused(side.form, limit))
            side.form = longer;
    }
    if (!side.isLaw && faceSharpness(side.form, rows) > price(side.form.size(), rows.count()) / 2) {
        side.kind = Kind::Rule;
        side.isSharp = true;
    }
    return side;
}

Orderings findOrderings(const RowSet& rows, const Shuffled& shuffled) {
    Orderings orderings;
    for (std::size_t first = 0; first < rows.points().width(); ++first)
        for (std::size_t second = first + 1; second < rows.points().width(); ++second)
            for (const double sign : {1, -1})
                tryOrdering({{first, sign}, {second, -sign}}, rows, shuffled, orderings);
    return orderings;
}

} // namespace fenceline
