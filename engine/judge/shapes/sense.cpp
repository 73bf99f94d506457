#include "engine/judge/shapes/sense.h"

#include "engine/data/records.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

#include <set>

namespace fenceline {
namespace {

/// Months, weekdays and the like: a few whole numbers that are all about equally common. A bound that cut off
/// any of their rows would have thinned out one end.
bool isCode(std::size_t column, const Evidence& evidence) {
    const Extent& extent = evidence.extents()[column];
    if (!extent.whole || extent.span() < 2 || extent.span() > threshold::longestCode || evidence.isCoarse())
        return false;
    std::vector<double> counts(static_cast<std::size_t>(extent.span()) + 1);
    for (const double cell : evidence.sample().knownHeights({{column, 1}}))
        ++counts[static_cast<std::size_t>(cell - extent.min)];
    return std::ranges::min(counts) > threshold::evenCode * std::ranges::max(counts);
}

bool isDifference(const Form& form) {
    return isLinear(form) && form.size() == 2 && form[0].coefficient == -form[1].coefficient;
}

/// Both are counted from 0 in one way, and grow together, as clicks do with visits.
bool arePartAndWhole(const PointSet& rows, const Form& form, const Evidence& evidence) {
    const auto startsAtZero = [&](const Term& term) {
        const Eigen::VectorXd& cells = rows.columns[term.column];
        return cells.minCoeff() >= 0 && 4 * cells.minCoeff() < quantile(cells, 0.5);
    };
    const auto unit = [&](const Term& term) {
        const Eigen::VectorXd& cells = rows.columns[term.column];
        return Eigen::VectorXd(cells.array() - cells.mean()).stableNormalized();
    };
    return evidence.grain(form[0].column) == evidence.grain(form[1].column) &&
           std::ranges::all_of(form, startsAtZero) && unit(form[0]).dot(unit(form[1])) > 0.5;
}

bool comparesAlike(const ShapeCandidate& rule, const Evidence& evidence) {
    if (!isDifference(rule.form))
        return false;
    const std::size_t one = rule.form[0].column;
    const std::size_t other = rule.form[1].column;
    const PointSet rows = evidence.sample().completeIn(Columns{one, other});
    const bool isNamedAlike = shareWord(evidence.points().names()[one], evidence.points().names()[other]);
    if (!rule.isFixed)
        return isNamedAlike;
    // A count of cars is less than the area of their garage, but nowhere near it.
    const Eigen::ArrayXd sizes = rows.columns[one].array().abs().max(rows.columns[other].array().abs());
    const double widestGap = isNamedAlike ? threshold::gapOfNamesakes : threshold::gapOfOrdering;
    const auto near =
        static_cast<std::size_t>((rows.heights(rule.form).array().abs() < widestGap * sizes).count());
    return near > mostSlips(rows.size()) &&
           (isNamedAlike ||
            areOfOneSize(quantile(rows.columns[one], 0.5), quantile(rows.columns[other], 0.5)) ||
            arePartAndWhole(rows, rule.form, evidence));
}

/// One of the first two columns rises or falls with the other, row for row. Any tangent of that curve is
/// sharp.
bool followsCurve(const Columns& columns, const Evidence& evidence) {
    const PointSet rows = evidence.sample().completeIn(columns);
    std::vector<std::pair<double, double>> pairs;
    for (Eigen::Index row = 0; row < std::ssize(rows.rows); ++row)
        pairs.emplace_back(rows.columns[columns[0]][row], rows.columns[columns[1]][row]);
    std::ranges::sort(pairs);
    std::array<std::size_t, 2> turns{};
    for (std::size_t place = 1; place < pairs.size(); ++place)
        if (pairs[place].second != pairs[place - 1].second)
            ++turns.at(pairs[place].second > pairs[place - 1].second ? 1 : 0);
    return std::ranges::min(turns) <= mostSlips(pairs.size());
}

/// It has two columns or whole weights on amounts, and rows lie all along it. A few piles of rows can look
/// like an edge too.
bool isTrueEdge(const ShapeCandidate& rule, const Evidence& evidence) {
    const Columns columns = columnsOf(rule.form);
    const auto isAmount = [&](const Term& term) {
        return isWhole(term.coefficient) && evidence.extents()[term.column].min >= 0;
    };
    const bool isBudget = !rule.isFitted && isLinear(rule.form) && std::ranges::all_of(rule.form, isAmount);
    const std::vector<RankedRow> top = evidence.topOfSample(rule.form, 2 * threshold::rowsInFace);
    const auto varies = [&](std::size_t column) {
        std::set<double> cells;
        for (const RankedRow& each : top)
            cells.insert(evidence.points().column(column)[each.row]);
        return 2 * cells.size() >= threshold::rowsInFace;
    };
    return (isBudget || columns.size() == 2) && std::ranges::all_of(columns, varies) &&
           !followsCurve(columns, evidence);
}

/// Parts of one whole or of a limit. Piles of zeros also put rows on a sum with several columns on each side.
bool sharesOut(const Form& form) {
    const auto added = std::ranges::count_if(form, [](const Term& term) { return term.coefficient > 0; });
    return std::min(added, std::ssize(form) - added) <= 1;
}

bool makesSense(const ShapeCandidate& rule, const Columns& codes, const Evidence& evidence) {
    const Columns columns = columnsOf(rule.form);
    const auto unitOf = [&](std::size_t column) { return evidence.timeUnit(column); };
    if (std::ranges::any_of(columns, [&](std::size_t column) { return unitOf(column) != TimeUnit::None; }))
        return isOrdering(rule) && isDifference(rule.form) && unitOf(columns[0]) == unitOf(columns[1]);
    if (std::ranges::find_first_of(columns, codes) != columns.end())
        return false;
    if (!evidence.holdsRecords() || columns.size() == 1)
        return true;
    if (!rule.isSharp)
        return comparesAlike(rule, evidence);
    return rule.isFixed ? sharesOut(rule.form) : isTrueEdge(rule, evidence);
}

} // namespace

void dropNonsense(std::vector<ShapeCandidate>& rules, const Evidence& evidence) {
    Columns codes;
    std::ranges::copy_if(evidence.columns(), std::back_inserter(codes),
                         [&](std::size_t column) { return isCode(column, evidence); });
    std::erase_if(rules, [&](const ShapeCandidate& rule) { return !makesSense(rule, codes, evidence); });
}

} // namespace fenceline
