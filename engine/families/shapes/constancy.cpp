#include "engine/families/shapes/constancy.h"

#include "engine/measure/effort.h"
#include "engine/measure/exact.h"
#include "engine/measure/thresholds.h"

#include <utility>

namespace fenceline {
namespace {

double spreadOf(const Form& form, const PointSet& rows) {
    double most = 0;
    for (const Term& term : form)
        most = std::max(most, deviationOf(rows.knownHeights({term})));
    return most;
}

/// How many of the rows are not at the term's usual value.
Eigen::Index unusualRows(const Term& term, const PointSet& rows) {
    const Eigen::VectorXd values = rows.heights({term});
    return (values.array() != quantile(values, 0.5)).count();
}

/// How far the rounding of the cells may move the form from its middle. A program may also have computed in
/// single precision, and printed more digits.
double roundingOf(const Form& form, const Evidence& evidence) {
    double single = 0;
    for (const Term& term : form)
        single += term.curve ? 0
                             : threshold::singlePrecision * std::abs(term.coefficient) *
                                   evidence.extents()[term.column].span();
    return std::max(threshold::usualShareOfBand * evidence.roundingBand(form), single);
}

/// Most forms are ruled out by the first rows. From one to the next, an equality's terms move together, and
/// its value seldom does.
bool seemsConstant(const Form& form, double exact, double rounded, double mostUncertainty,
                   const PointSet& rows) {
    const Eigen::Index steps = std::min<Eigen::Index>(std::ssize(rows.rows) - 1, effort::rowsAtAGlance);
    if (!isLinear(form) || steps < threshold::stepsToGlance)
        return true;
    Eigen::ArrayXd change = Eigen::ArrayXd::Zero(steps);
    Eigen::ArrayXd moving = change;
    double largest = 0;
    for (const Term& term : form) {
        const Eigen::ArrayXd own =
            rows.columns[term.column].head(steps) - rows.columns[term.column].segment(1, steps);
        change += term.coefficient * own;
        largest = std::max(largest, std::abs(term.coefficient) *
                                        std::sqrt(own.isNaN().select(0, own).square().mean()));
        moving += own.abs().sign();
    }
    const double band = rounded < 2 * mostUncertainty * largest ? std::max(exact, rounded) : exact;
    return threshold::restlessShare * (change.abs() > 2 * band).count() <
           (moving > 1).count() + threshold::restlessSteps;
}

} // namespace

std::optional<ShapeCandidate> equalityOn(const Form& form, double price, double mostUncertainty,
                                         const Evidence& evidence) {
    const double exact = threshold::errorsInEquality * roundingError(form, evidence.points().extents());
    const double rounded = roundingOf(form, evidence);
    const double band = mostUncertainty > 0 ? std::max(exact, rounded) : exact;
    if (!seemsConstant(form, exact, rounded, mostUncertainty, evidence.sample()))
        return std::nullopt;
    const Eigen::VectorXd heights = evidence.sample().knownHeights(form);
    if (form.size() < 2 || std::ssize(form) >= heights.size())
        return std::nullopt;
    ShapeCandidate rule{
        .form = form, .limit = quantile(heights, 0.5), .kind = Kind::Equality, .isFixed = true};
    const Eigen::ArrayXd off = (heights.array() - rule.limit).abs();
    const auto most = static_cast<Eigen::Index>(evidence.keepsAll() ? 0 : mostExceptions(heights.size()));
    if ((off > band).count() > most)
        return std::nullopt;

    const PointSet rows = evidence.sample().completeIn(columnsOf(form));
    const double spread = spreadOf(form, rows);
    // What is exact in nearly all rows is still rounded if that explains most of the others.
    const bool isNearlyExact = (off > exact).count() <= most;
    const bool mayBeRounded = rounded < (isNearlyExact ? mostWholeUncertainty : mostUncertainty) * spread;
    const bool explainsOthers = 2 * (off > rounded).count() < (off > exact).count() &&
                                std::cmp_greater((off > exact).count(), mostSlips(heights.size()));
    const bool isExact = isNearlyExact && !(mayBeRounded && explainsOthers);
    rule.allowance = isExact ? exact : rounded;
    const Eigen::Index exceptions = (off > rule.allowance).count();
    // Stray cells miss by far; a relation that is merely close has rows just past the band.
    if (!isNearlyExact && (!mayBeRounded || exceptions > (off > threshold::nearMiss * rounded).count()))
        return std::nullopt;
    // Many small misses that are all on one side make a bound.
    const Eigen::Index above = (heights.array() > rule.limit + rule.allowance).count();
    if (std::cmp_greater(exceptions, threshold::manySlips * mostSlips(heights.size())) &&
        (above == 0 || above == exceptions) && 2 * (off > spread / 2).count() < exceptions)
        return std::nullopt;
    // Two columns that are nearly always one value are "equal" in all but their few other rows.
    const auto varies = [&](const Term& term) {
        return chance * static_cast<double>(unusualRows(term, rows)) >= static_cast<double>(exceptions);
    };
    if (exceptions > 0 && std::ranges::count_if(form, varies) < 2)
        return std::nullopt;

    // Each row that was not needed to fit it is told to within the rounding, in place of the spread.
    const auto terms = static_cast<double>(form.size());
    const double gain = (static_cast<double>(heights.size() - exceptions) - terms) *
                        std::log1p(spread * terms / evidence.roundingBand(form));
    rule.price = price + priceOfColumns(form.size(), evidence.points().width()) +
                 priceOfPicking(exceptions, heights.size());
    return gain > rule.price ? std::optional(rule) : std::nullopt;
}

double uncertaintyOf(const Form& form, const Evidence& evidence) {
    const Eigen::VectorXd heights = evidence.sample().knownHeights(form);
    return centralSpread(heights) / spreadOf(form, evidence.sample());
}

} // namespace fenceline
