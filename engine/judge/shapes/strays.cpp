#include "engine/judge/shapes/strays.h"

#include "engine/measure/effort.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/tail.h"
#include "engine/measure/thresholds.h"

#include <array>
#include <bitset>
#include <numeric>
#include <set>
#include <utility>

namespace fenceline {
namespace {

/// Far rows are a way of working if they keep close together or to a few values, recur all through the table,
/// and differ from the rest in more than one column. Strays are scattered, come in a burst, or have one cell
/// wrong.
bool isRareMode(const Strays& strays, std::span<const RankedRow> ranking, const Evidence& evidence) {
    constexpr std::size_t fewest = 8;
    const std::vector<double>& levels = strays.levels;
    const double inner = levels[levels.size() * 3 / 4];
    const std::span far(ranking.begin(), std::ranges::find(ranking, strays.edge, &RankedRow::height));
    const bool shareLevels = far.size() >= 2 * levels.size();
    const double middleHalf = levels[levels.size() / 4] - inner;
    // A few scattered rows can lie close together by chance.
    const double closeness =
        static_cast<double>(levels.size()) *
        std::log((levels[0] - strays.edge) / (threshold::spanInMiddleHalves * middleHalf));
    const bool keepClose =
        2 * middleHalf <= inner - strays.edge && closeness > 2 * priceOfNumber(levels.size()) + priceOfChance;
    if (far.size() < fewest || (!shareLevels && !keepClose))
        return false;
    std::bitset<threshold::stretchesOfTable> stretches;
    for (const RankedRow& each : far)
        stretches.set(each.row * stretches.size() / evidence.points().rows());
    const auto differs = [&](std::size_t column) {
        const Eigen::VectorXd usual = evidence.sample().knownHeights({{column, 1}});
        if (usual.size() == 0)
            return false;
        const double low = quantile(usual, threshold::usualRows);
        const double high = quantile(usual, 1 - threshold::usualRows);
        return 2 * std::ranges::count_if(
                       far,
                       [&, cells = evidence.points().column(column)](const RankedRow& each) {
                           return cells[each.row] < low || cells[each.row] > high;
                       }) >
               std::ssize(far);
    };
    return 2 * stretches.count() >= stretches.size() &&
           std::ranges::count_if(evidence.columns(), differs) >=
               std::min<std::ptrdiff_t>(2, std::ssize(evidence.columns()));
}

/// More than a few far rows are no faults if they share a few values, or lie near as their own columns go.
/// But one value far out is a code.
bool areOtherValues(const Strays& strays, std::size_t rows, double spread, const Form& form,
                    const Evidence& evidence) {
    const double gap = strays.levels.back() - strays.edge;
    const bool isCode = form.size() == 1 && strays.levels.size() == 1 && gap > spread;
    const auto isNear = [&](const Term& term) {
        return threshold::straysClearance * gap < centralSpread(evidence.sample().knownHeights({term}));
    };
    return spread == 0 || (!isCode && threshold::rowsOnFarValue * strays.levels.size() <= rows) ||
           std::ranges::any_of(form, isNear);
}

bool hasFewLevels(std::span<const RankedRow> ranking) {
    std::vector<double> levels = heightsOf(ranking);
    return std::cmp_less(std::unique(levels.begin(), levels.end()) - levels.begin(), threshold::rowsInGap);
}

/// The sample's outermost rows, with enough levels to show how far apart those are.
std::vector<RankedRow> tailOf(const Form& form, const Evidence& evidence) {
    std::vector<RankedRow> ranking = evidence.topOfSample(form, tailLength(evidence.sample().size()));
    // Only a first level that is rare can be a stray's.
    const std::size_t rare = mostExceptions(evidence.sample().size());
    if (ranking.size() > rare && ranking[rare].height < ranking[0].height && hasFewLevels(ranking))
        return evidence.topOfSample(form, evidence.sample().size());
    return ranking;
}

Edge edgeAmong(std::span<const RankedRow> ranking, std::size_t rows, const Form& form,
               const Evidence& evidence, Fill fill) {
    if (ranking.empty() || evidence.keepsAll())
        return {ranking.empty() ? infinity : ranking.front().height};
    const std::vector<double> heights = heightsOf(ranking);
    Strays strays = findStrays(heights, evidence.noise(form), rows, fill);
    const double spread = strays.levels.empty() ? 0 : centralSpread(evidence.sample().knownHeights(form));
    if (!strays.levels.empty() && fill == Fill::Unknown)
        strays = findStrays(heights, evidence.noise(form), rows, fill, spread);
    // Heights crowd wherever a curve's function levels off, so there they say nothing of a mode.
    const bool hasRareMode = !strays.levels.empty() && isLinear(form) && fill != Fill::Littered &&
                             isRareMode(strays, ranking, evidence);
    const auto far = static_cast<std::size_t>(std::ranges::find(heights, strays.edge) - heights.begin());
    if (hasRareMode || (far > mostSlips(rows) && fill == Fill::Unknown &&
                        areOtherValues(strays, far, spread, form, evidence)))
        strays = findStrays(strays.levels, 0, rows, Fill::Unknown, spread);
    return {.top = strays.edge,
            .reach = strays.levels.empty() ? infinity : std::midpoint(strays.edge, strays.levels.back()),
            .hasRareMode = hasRareMode};
}

/// Whether these rows spread out along the form's edge. At a corner, just one of its terms varies.
bool lieAlongFace(const Form& form, std::span<const RankedRow> rows, const Evidence& evidence) {
    return form.size() == 1 ||
           std::ranges::count_if(form, [&](const Term& term) {
               Eigen::VectorXd values(rows.size());
               std::ranges::transform(rows, values.begin(), [&, alone = Form{term}](const RankedRow& each) {
                   return evidence.points().valueOf(alone, each.row);
               });
               return quantile(values, 0.75) - quantile(values, 0.25) >
                      rows.front().height - rows.back().height;
           }) >= 2;
}

std::vector<double> cellsOf(std::size_t row, const Columns& columns, const Evidence& evidence) {
    std::vector<double> cells(columns.size());
    std::ranges::transform(columns, cells.begin(),
                           [&](std::size_t column) { return evidence.points().column(column)[row]; });
    return cells;
}

} // namespace

Edge edgeOf(const Form& form, const Evidence& evidence, Fill fill, std::size_t resting) {
    const std::size_t rows = evidence.sample().size();
    std::vector<RankedRow> ranking = tailOf(form, evidence);
    Edge edge = edgeAmong(ranking, rows, form, evidence, fill);
    ranking.resize(std::min(ranking.size(), tailLength(rows)));
    // Rows that are alike in these columns are one corner, which any number of planes could touch.
    std::vector<double> heights;
    const Columns columns = columnsOf(form);
    std::set<std::vector<double>> tied;
    for (std::size_t place = 0; place < ranking.size(); ++place) {
        const auto& [height, row] = ranking[place];
        const bool isTied = (place > 0 && ranking[place - 1].height == height) ||
                            (place + 1 < ranking.size() && ranking[place + 1].height == height);
        if (height <= edge.top &&
            (!isTied || columns.size() == 1 || tied.insert(cellsOf(row, columns, evidence)).second))
            heights.push_back(height);
    }
    if (heights.size() <= resting)
        return edge;
    // A large face shows in many rows, and a small one only in the first of them.
    const std::span behind = std::span(heights).subspan(resting - 1);
    edge.gap = meanGap(behind, threshold::rowsInGap);
    edge.sharpness =
        std::max(sharpness(behind),
                 sharpness(behind.first(std::min(behind.size(), threshold::rowsInFace +
                                                                    behind.size() / threshold::nearerEdge))));
    const std::span kept(std::ranges::find(ranking, edge.top, &RankedRow::height), ranking.end());
    if (edge.sharpness > 0 &&
        !lieAlongFace(form,
                      kept.first(std::min<std::size_t>(
                          kept.size(), threshold::rowsInFace + kept.size() / (2 * threshold::nearerEdge))),
                      evidence))
        edge.sharpness = 0;
    return edge;
}

std::vector<std::size_t> straysBeyond(const Form& form, const Evidence& evidence, Fill fill, bool isFitted) {
    double reach = edgeAmong(tailOf(form, evidence), evidence.sample().size(), form, evidence, fill).reach;
    if (evidence.count() > evidence.sample().size() && !evidence.keepsAll()) {
        // The sample shows common strays. Rare ones, and those just past the edge, show among all rows.
        const std::size_t far = std::isinf(reach) ? 0 : evidence.rowsOutside(form, -infinity, reach).size();
        std::vector<RankedRow> ranking = evidence.top(form, far + effort::rowsAtAnEdge);
        std::erase_if(ranking, [reach](const RankedRow& each) { return each.height > reach; });
        // Where those lie on a few levels, the sample has the levels behind them. It has already had its say
        // on the last of them, which is common.
        const double last = ranking.empty() ? -infinity : ranking.back().height;
        if (hasFewLevels(ranking))
            std::ranges::copy_if(evidence.topOfSample(form, evidence.sample().size()),
                                 std::back_inserter(ranking),
                                 [last](const RankedRow& each) { return each.height < last; });
        if (const double rare =
                edgeAmong(ranking, evidence.count(), form, evidence, isFitted ? Fill::Unknown : fill).reach;
            rare > last)
            reach = std::min(reach, rare);
    }
    return std::isinf(reach) ? std::vector<std::size_t>() : evidence.rowsOutside(form, -infinity, reach);
}

} // namespace fenceline
