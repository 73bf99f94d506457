#include "engine/families/constancy.h"

#include "engine/measure/exact.h"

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

} // namespace

std::optional<Rule> equalityOn(const Form& form, double price, double mostBlur, const Evidence& evidence) {
    const Eigen::VectorXd heights = evidence.sample().knownHeights(form);
    if (form.size() < 2 || std::ssize(form) >= heights.size())
        return std::nullopt;
    Rule rule{.form = form, .limit = quantile(heights, 0.5), .kind = Kind::Equality, .isFixed = true};
    const Eigen::ArrayXd off = (heights.array() - rule.limit).abs();
    const double exact = 16 * roundingError(form, evidence.points().extents());
    const double rounded = 0.75 * evidence.roundingBand(form);
    const auto most = static_cast<Eigen::Index>(evidence.keepsAll() ? 0 : mostExceptions(heights.size()));
    if ((off > (mostBlur > 0 ? std::max(exact, rounded) : exact)).count() > most)
        return std::nullopt;

    const PointSet rows = evidence.sample().completeIn(columnsOf(form));
    const double spread = spreadOf(form, rows);
    // What is exact in nearly all rows is still rounded if that explains most of the others.
    const bool isNearlyExact = (off > exact).count() <= most;
    const bool mayBeRounded = rounded < (isNearlyExact ? mostWholeBlur : mostBlur) * spread;
    const bool isExact =
        isNearlyExact && !(mayBeRounded && 2 * (off > rounded).count() < (off > exact).count());
    rule.allowance = isExact ? exact : rounded;
    const Eigen::Index exceptions = (off > rule.allowance).count();
    // Stray cells miss by far; a relation that is merely close has rows just past the band.
    if (!isNearlyExact && (!mayBeRounded || exceptions > (off > 3 * rounded).count()))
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

double blurOf(const Form& form, const Evidence& evidence) {
    const Eigen::VectorXd heights = evidence.sample().knownHeights(form);
    return centralSpread(heights) / spreadOf(form, evidence.sample());
}

} // namespace fenceline
