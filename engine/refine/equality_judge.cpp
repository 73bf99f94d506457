#include "engine/refine/equality_judge.h"

#include "engine/measure/exact.h"
#include "engine/model/number.h"
#include "engine/refine/simple_numbers.h"

namespace fenceline {

EqualityJudge::EqualityJudge(const RowSet& rows) : rows_(rows), deviations_(rows.cells().deviations()) {}

std::optional<Form> EqualityJudge::write(const Form& relation, Precision precision) const {
    if (std::optional<Form> exact = writeWithin(relation, 0, 0); exact || precision == Precision::Exact)
        return exact;
    return writeWithin(relation, 0.25, 0.02);
}

std::optional<double> EqualityJudge::allowance(const Form& form, double coarsest) const {
    const Eigen::ArrayXd off = (rows_.cells().heights(form).array() - median(form)).abs();
    const double exact = 16 * roundingError(form, rows_.points().extents());
    const double rounded = rows_.roundingBand(form) * 0.75;
    const bool mayBeRounded = rounded < coarsest * spread(form);
    if (off.maxCoeff() <= exact)
        return exact;
    if (mayBeRounded && off.maxCoeff() <= rounded)
        return rounded;
    if (rows_.keepsAll() ||
        std::ranges::count_if(form, [&](const Term& term) { return varies(term.column); }) < 2)
        return std::nullopt;
    const auto exceptions = off.size() / 30 + (off.size() >= 20 ? 1 : 0);
    if ((off > exact).count() <= exceptions)
        return exact;
    // Stray cells miss by far; a relation that is merely close has rows just past the band.
    if (mayBeRounded && (off > rounded).count() <= exceptions &&
        (off > rounded).count() == (off > 3 * rounded).count())
        return rounded;
    return std::nullopt;
}

double EqualityJudge::median(const Form& form) const {
    return quantile(rows_.cells().heights(form), 0.5);
}

std::optional<Form> EqualityJudge::writeWithin(const Form& relation, double wholeBlur,
                                               double decimalBlur) const {
    const auto& extents = rows_.points().extents();
    const auto isAsNarrow = [&](const Form& form) {
        return wholeBlur == 0 || blur(form) <= 1.3 * blur(relation);
    };
    for (const Writing& writing : wholeWritings(relation, extents, 12))
        if (holds(writing.form, writing.cost, wholeBlur) && isAsNarrow(writing.form))
            return writing.form;

    const auto accepts = [&](const Form& form) {
        return holds(form, 8 * static_cast<double>(relation.size() - 1), decimalBlur) && isAsNarrow(form);
    };
    const auto digits = [](const Form& form) {
        int count = 0;
        for (const Term& term : form)
            count += decade(term.coefficient) - lastDigit(term.coefficient);
        return count;
    };
    // vat = 0.19*net is shorter than net = 5.263*vat.
    std::optional<Form> best;
    for (const Term& unit : relation.size() <= 4 ? relation : Form{weightiest(relation, extents)})
        if (const Form form = decimalWriting(relation, unit, extents, accepts);
            accepts(form) && (!best || digits(form) < digits(*best)))
            best = form;
    return best;
}

double EqualityJudge::blur(const Form& form) const {
    const Eigen::VectorXd heights = rows_.cells().heights(form);
    return (quantile(heights, 0.95) - quantile(heights, 0.05)) / spread(form);
}

bool EqualityJudge::holds(const Form& form, double cost, double coarsest) const {
    const auto terms = static_cast<double>(form.size());
    const double spare = static_cast<double>(rows_.cells().rows.size()) - terms;
    const double evidence = spare * std::log1p(spread(form) * terms / rows_.roundingBand(form));
    return form.size() > 1 &&
           evidence > cost + terms * std::log(static_cast<double>(deviations_.size())) + 2 &&
           allowance(form, coarsest);
}

double EqualityJudge::spread(const Form& form) const {
    double most = 0;
    for (const Term& term : form)
        most = std::max(most, std::abs(term.coefficient) * deviations_[term.column]);
    return most;
}

bool EqualityJudge::varies(std::size_t column) const {
    const auto values = rows_.cells().values.col(column).array();
    return 5 * (values != median({{column, 1}})).count() > values.size();
}

} // namespace fenceline
