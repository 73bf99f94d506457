#include "engine/judge/shapes/placing.h"

#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/exact.h"
#include "engine/measure/tail.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

namespace fenceline {

Placer::Placer(const ShapeCandidate& rule, const Evidence& evidence)
    : rule_(&rule), noise_(evidence.noise(rule.form)) {
    if (rule.isFixed)
        return;
    top_ = heightsOf(evidence.top(rule.form, threshold::rowsInLongGap + 2));
    const Eigen::VectorXd heights = evidence.sample().knownHeights(rule.form);
    top_.resize(std::max<std::size_t>(top_.size(), 1), rule.limit);
    span_ = top_[0] - std::min(top_.back(), heights.size() > 0 ? heights.minCoeff() : infinity);
    tailInTime_ = evidence.courseOf(rule.form).tail;
    const std::size_t crowd = std::clamp<std::size_t>(evidence.count() / threshold::crowdedShare,
                                                      threshold::rowsInCrowd, threshold::rowsInLongGap);
    isCrowded_ = top_.size() > crowd && top_[crowd - 1] >= top_[0] - noise_;
    isWhole_ = std::ranges::all_of(rule.form, [&](const Term& term) {
        return !term.curve && evidence.points().extents()[term.column].whole && isWhole(term.coefficient);
    });
}

double Placer::limit(double margin) const {
    if (rule_->isFixed)
        return rule_->limit;
    // An infeasible example makes it safe to be generous, up to about halfway to it.
    const double between = rule_->ceiling - top_[0];
    const double free = freeLimit(std::isfinite(between) ? margin + threshold::marginBeforeExample : margin);
    const bool isCutForExamples = rule_->origin == Origin::Counterexample && std::isfinite(between);
    if (!(between > 0) ||
        (free < top_[0] + (rule_->isFitted || !rule_->isSharp ? threshold::farthestToExample : 1) * between &&
         !isCutForExamples))
        return free;
    return roundestBetween(top_[0] + threshold::nearestToExample * between,
                           top_[0] + threshold::farthestToExample * between);
}

double Placer::freeLimit(double margin) const {
    const double top = top_[0];
    const double tail = threshold::gapsInTail * meanGap(top_, threshold::rowsInGap);
    const double gap = rule_->isSharp ? std::max(meanGap(top_, threshold::rowsInSharpGap),
                                                 meanGap(top_, threshold::rowsInLongGap))
                                      : tail / 2;
    const bool isRange = rule_->kind == Kind::Range;
    const bool isScale = isRange && isWhole_ && span_ <= threshold::longestRating &&
                         top_.size() > 2 * static_cast<std::size_t>(span_ + 1);
    const bool keepsNaturalLimits = margin <= 2; // Coverage comes first.
    if ((isScale && keepsNaturalLimits) || gap <= noise_ / threshold::rowsInGap || isCrowded_)
        return limitOnRows();

    const bool hasWholeCoefficients = std::ranges::all_of(rule_->form, isWhole, &Term::coefficient);
    if (const RoundBound bound = roundBound(top - noise_, gap, span_, !isRange);
        rule_->isSharp && (!rule_->isFitted || hasWholeCoefficients) &&
        (bound.step >= threshold::roundStepInGaps * gap || bound.evidence > 1))
        return bound.value;
    // A fitted plane lies too far in by part of a gap for each row that it rests on.
    const double least =
        top + margin * std::max(tail, tailInTime_) +
        (rule_->isFitted ? threshold::gapsForRestingRow * gap * static_cast<double>(rule_->form.size()) : 0);
    double limit =
        roundBound(least,
                   rule_->isFitted || rule_->kind == Kind::Envelope ? gap / threshold::finerWhereFitted : gap,
                   span_, false)
            .value;
    // A column that keeps its sign, or crowds just short of 1 or 100, is taken to be meant to.
    const double fourth = top_[std::min<std::size_t>(threshold::rowsInCrowd - 1, top_.size() - 1)];
    for (const double natural : {0, 1, 100})
        if (isRange && top <= natural &&
            (natural == 0 || (keepsNaturalLimits && fourth >= threshold::nearNaturalLimit * natural)))
            limit = std::min(limit, natural);
    return isWhole_ ? std::floor(limit) : limit;
}

double Placer::limitOnRows() const {
    // It is their own value, unless that has digits which nobody wrote.
    const double value =
        rule_->kind == Kind::Range ? top_[0] : roundestBetween(top_[0] - noise_, top_[0] + noise_);
    return decade(span_) - lastDigit(value) > threshold::mostWrittenDigits
               ? roundestBetween(value, value + threshold::shareRoundedUp * span_)
               : value;
}

Constraint bandOf(const Form& form, const Evidence& evidence) {
    const std::vector<double> highest = heightsOf(evidence.top(form, threshold::rowsInGap + 1));
    const std::vector<double> lowest = heightsOf(evidence.top(negated(form), threshold::rowsInGap + 1));
    const double width = highest[0] + lowest[0];
    const double error = roundingError(form, evidence.points().extents());
    if (form.size() == 1 && width == 0)
        return {form, highest[0], highest[0]};
    if (width <= 2 * threshold::errorsInEquality * error) {
        const double value = roundestBetween(-lowest[0] - 2 * error, highest[0] + 2 * error);
        return upright({form, value, value});
    }
    // Rounding that the rows have not shown yet may still come, unless several lie at the very end.
    const auto end = [&](std::span<const double> top) {
        const bool isReached =
            top.size() >= threshold::rowsInCrowd && top[threshold::rowsInCrowd - 1] >= top[0] - 2 * error;
        const double unseen = std::min(threshold::rowsInGap * meanGap(top, threshold::rowsInGap),
                                       (evidence.roundingBand(form) - width) / 2);
        const double least = top[0] - error + (isReached ? 0 : std::max(unseen, 0.0));
        return roundestBetween(least, least + error + width / threshold::roundingOfBand);
    };
    const double most = std::max(end(lowest), end(highest));
    // Rounding to the nearest is as likely to miss on one side as on the other.
    if (!isWhole(most) && 2 * std::min(end(lowest), end(highest)) > most)
        return upright({form, 0, 0, most});
    return upright({form, -end(lowest), end(highest)});
}

} // namespace fenceline
