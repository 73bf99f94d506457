#include "engine/judge/shapes/sense.h"

#include "engine/data/records.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/judge/shapes/strays.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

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
    return shareWord(evidence.points().names()[one], evidence.points().names()[other]) ||
           (rule.isFixed &&
            (areOfOneSize(quantile(rows.columns[one], 0.5), quantile(rows.columns[other], 0.5)) ||
             arePartAndWhole(rows, rule.form, evidence)));
}

bool wasChosen(const ShapeCandidate& rule, const Evidence& evidence) {
    if (rule.isFitted || !isLinear(rule.form) || !std::ranges::all_of(rule.form, isWhole, &Term::coefficient))
        return false;
    const Edge edge = edgeOf(rule.form, evidence);
    const Eigen::VectorXd heights = evidence.sample().knownHeights(rule.form);
    // Where rows tie at the top, the next level tells how much room there is for a number.
    const double behind = (heights.array() < edge.top).select(heights, -infinity).maxCoeff();
    const double gap = edge.gap > 0 ? edge.gap : edge.top - behind;
    if (!std::isfinite(gap))
        return false;
    const RoundBound bound =
        roundBound(edge.top - evidence.noise(rule.form), gap, edge.top - heights.minCoeff(), false);
    return bound.evidence > priceOfChance &&
           roundToDigits(bound.value, threshold::digitsOfLimit) == bound.value;
}

/// Parts of one whole or of a limit. Piles of zeros also put rows on a sum with several columns on each side.
bool sharesOut(const Form& form) {
    const auto added = std::ranges::count_if(form, [](const Term& term) { return term.coefficient > 0; });
    return std::min(added, std::ssize(form) - added) <= 1;
}

} // namespace

bool makesSense(const ShapeCandidate& rule, const Evidence& evidence) {
    const Columns columns = columnsOf(rule.form);
    const auto unitOf = [&](std::size_t column) { return evidence.timeUnit(column); };
    if (std::ranges::any_of(columns, [&](std::size_t column) { return unitOf(column) != TimeUnit::None; }))
        return isOrdering(rule) && isDifference(rule.form) && unitOf(columns[0]) == unitOf(columns[1]);
    if (std::ranges::any_of(columns, [&](std::size_t column) { return isCode(column, evidence); }))
        return false;
    if (!evidence.holdsRecords() || columns.size() == 1)
        return true;
    if (!rule.isSharp)
        return comparesAlike(rule, evidence);
    return rule.isFixed ? sharesOut(rule.form) : wasChosen(rule, evidence);
}

} // namespace fenceline
