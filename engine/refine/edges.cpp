#include "engine/refine/edges.h"

#include "engine/base/parallel.h"

#include <set>

namespace fenceline {
namespace {

/// A mistyped cell lies several spans away. A column with a long tail must leave a far wider gap to count.
std::vector<std::size_t> farCells(const Form& form, const RowSet& rows) {
    const Eigen::VectorXd values = rows.cells().heights(form);
    const double bottom = quantile(values, 0.02);
    const double middleHalf = quantile(values, 0.75) - quantile(values, 0.25);
    const std::vector<RankedRow> top = rows.top(form, std::min<std::size_t>(2 + rows.count() / 50, 2000));
    std::vector<std::size_t> far;
    for (std::size_t count = 1; count < top.size(); ++count) {
        const double span = top[count].height - bottom;
        if ((top[count - 1].height - top[count].height) * middleHalf > 1.5 * span * span && span > 0)
            for (std::size_t place = far.size(); place < count; ++place)
                far.push_back(top[place].row);
    }
    return far;
}

/// An edge must be clearly sharp, unless the stray is far beyond it by the measure of the rows behind.
bool isSharpEnough(Ranking behind, double stray) {
    const auto count = static_cast<double>(behind.size());
    const bool isFar = stray - behind.front().height > 2 * (behind.front().height - behind.back().height);
    return sharpness(behind) > (isFar ? -count / 20 : 2 + count / 50);
}

std::size_t countStrays(Ranking rows, std::size_t rowCount, double bulk, double grain, double doubt) {
    const double priceOfException = doubt + 4 + 2 * std::log(static_cast<double>(rowCount));
    const auto witnesses = [&](std::size_t count) {
        return std::max(
            std::clamp<std::size_t>(rowCount / 20, std::clamp<std::size_t>(rowCount / 5, 40, 80), 400),
            4 * count);
    };
    std::size_t best = 0;
    double bestGain = 0;
    for (std::size_t count = 1; count <= rowCount / 25 && count + witnesses(count) <= rows.size(); ++count) {
        const Ranking behind = rows.subspan(count, witnesses(count));
        const double gap = std::max({meanGap(behind, 10), meanGap(behind, behind.size()), grain});
        const double gain =
            (rows[0].height - behind[0].height) / gap - static_cast<double>(count) * priceOfException;
        // A column that is mostly one value has no edge there: the other rows are all that it says.
        const bool hasDepth = behind[0].height > bulk;
        // The nearer strays must pay for themselves, or a far one would drag good rows out with it.
        bool eachPays = true;
        for (std::size_t nearer = 1; nearer <= count && eachPays; ++nearer)
            eachPays = rows[count - nearer].height - behind[0].height >
                       static_cast<double>(nearer) * priceOfException * gap / 3;
        if (gain > bestGain && hasDepth && eachPays && isSharpEnough(behind, rows[count - 1].height)) {
            best = count;
            bestGain = gain;
        }
    }
    return best;
}

} // namespace

double sharpness(Ranking rows) {
    // Compares even gaps with gaps that shrink as 1 / sqrt(rank), as they do in a wedge.
    double plain = 0;
    double weighted = 0;
    double logWeights = 0;
    for (std::size_t rank = 1; rank < rows.size(); ++rank) {
        const double gap = rows[rank - 1].height - rows[rank].height;
        const double weight = std::sqrt(static_cast<double>(rank));
        plain += gap;
        weighted += weight * gap;
        logWeights += std::log(weight);
    }
    const auto gaps = static_cast<double>(rows.size()) - 1;
    return plain > 0 ? gaps * std::log(weighted / plain) - logWeights : gaps;
}

double faceSharpness(const Form& form, const RowSet& rows) {
    std::vector<RankedRow> top =
        rows.top(form, form.size() + std::clamp<std::size_t>(rows.count() / 5, 20, 400));
    // Rows that are alike in these columns are one corner, which any number of planes could touch.
    std::set<std::vector<double>> seen;
    const std::vector<std::size_t> columns = columnsOf(form);
    std::erase_if(top, [&](const RankedRow& ranked) {
        std::vector<double> cells(columns.size());
        std::ranges::transform(columns, cells.begin(),
                               [&](std::size_t column) { return rows.points().column(column)[ranked.row]; });
        return !seen.insert(cells).second;
    });
    // A large face shows in many rows, and a small one only in the first of them.
    const Ranking behind = Ranking(top).subspan(std::min(form.size(), top.size()) - 1);
    return std::max(
        sharpness(behind),
        sharpness(behind.first(std::min(behind.size(), std::max<std::size_t>(20, rows.count() / 12)))));
}

double meanGap(Ranking rows, std::size_t count) {
    count = std::min(count, rows.size() - 1);
    return count == 0 ? 0 : (rows[0].height - rows[count].height) / static_cast<double>(count);
}

std::vector<std::size_t> straysBeyond(const Form& form, const RowSet& rows, Caution caution) {
    if (rows.keepsAll())
        return {};
    const Eigen::VectorXd heights = rows.cells().heights(form);
    double grain = infinity;
    for (const Term& term : form)
        grain = std::min(grain, std::abs(term.coefficient) * rows.grain(term.column));
    grain = std::max(grain, caution.leastGap * (quantile(heights, 0.95) - quantile(heights, 0.05)));
    const std::vector<RankedRow> top =
        rows.top(form, std::clamp<std::size_t>(rows.count() / 4, 60, 2400) + 6 * rows.strayCount());
    // Where no row has strayed far, one that lies just outside is more likely the tip of a corner.
    const double doubt = caution.gaps + (rows.strayCount() == 0 && caution.leastGap == 0 ? 40 : 0);
    std::vector<std::size_t> strays(countStrays(top, rows.count(), quantile(heights, 0.1), grain, doubt));
    for (std::size_t place = 0; place < strays.size(); ++place)
        strays[place] = top[place].row;
    return strays;
}

std::vector<std::size_t> straysBeyondTail(const Form& form, const RowSet& rows) {
    if (rows.keepsAll() || rows.count() < 1000)
        return {};
    const Eigen::VectorXd heights = rows.cells().heights(form);
    const double outer = quantile(heights, 0.99);
    const double inner = quantile(heights, 0.95);
    // These two steps are as 0.7 to 1 under a bell, and as 1 to 1 under an exponential tail.
    const double step = outer - inner;
    if (step <= 0 || step > 0.85 * (inner - quantile(heights, 0.75)))
        return {};
    const auto count = static_cast<double>(rows.count());
    const double exponentialEnd = outer + step / std::log(5) * (std::log(count / 100) + 5);
    const double bellEnd = outer + step / 0.68 * (std::sqrt(2 * std::log(8 * count)) - 2.33);

    const std::vector<RankedRow> top = rows.top(form, rows.count() / 200);
    std::vector<std::size_t> strays;
    if (top.front().height > exponentialEnd && top.back().height <= bellEnd)
        for (const RankedRow& ranked : top)
            if (ranked.height > bellEnd)
                strays.push_back(ranked.row);
    return strays;
}

void setAsideStrayCells(RowSet& rows, Caution caution) {
    if (rows.keepsAll() || rows.count() < 12)
        return;
    for (const bool onlyFar : {true, false}) {
        std::vector<std::vector<std::size_t>> found(2 * rows.points().width());
        parallelFor(found.size(), [&](std::size_t end) {
            const Form form{{end / 2, end % 2 == 0 ? -1.0 : 1.0}};
            found[end] = onlyFar ? farCells(form, rows) : straysBeyond(form, rows, caution);
        });
        for (const std::vector<std::size_t>& strays : found)
            if (rows.strayCount() + strays.size() <= rows.count() / 10)
                rows.setAside(strays);
    }
}

} // namespace fenceline
