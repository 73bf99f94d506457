#include "engine/model/sum.h"

#include "engine/model/number.h"
#include "engine/model/power_product.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fenceline {
namespace {

double product(double first, double second) {
    const double value = first * second;
    return std::isnormal(value) ? roundTo(value, lastDigit(first) + lastDigit(second)) : value;
}

double total(double first, double second) {
    const double value = first + second;
    return std::isnormal(value) && first != 0 && second != 0
               ? roundTo(value, std::min(lastDigit(first), lastDigit(second)))
               : value;
}

} // namespace

Sum Sum::ofNumber(double value) {
    Sum sum;
    sum.constant_ = value;
    return sum;
}

Sum Sum::ofTerm(Term term) {
    Sum sum;
    sum.form_ = {std::move(term)};
    return sum;
}

Sum Sum::ofCurve(Primitive primitive, const Sum& first, const Sum& second) {
    if (primitive > Primitive::Product) {
        const Term term = curvedTerm({primitive, first.argument()});
        return ofTerm(productOf(factorsOf(term)));
    }
    Curve curve{Primitive::Product, first.argument(),
                (primitive == Primitive::Square ? first : second).argument()};
    double factor = 1;
    for (Argument* argument : {&curve.first, &curve.second})
        if (argument->form.size() == 1 && argument->offset == 0)
            factor = product(factor, std::exchange(argument->form[0].coefficient, 1));
    Term term = productOf(factorsOf(curvedTerm(curve)));
    term.coefficient = factor;
    return ofTerm(std::move(term));
}

Argument Sum::argument() const {
    Argument argument{form_, constant_ / denominator_};
    for (Term& term : argument.form)
        term.coefficient /= denominator_;
    return argument;
}

bool Sum::isInRange() const {
    const auto isUsable = [](double value) { return std::abs(value) > 1e-150 && std::abs(value) < 1e150; };
    return isUsable(denominator_) && (constant_ == 0 || isUsable(constant_)) &&
           std::ranges::all_of(form_, isUsable, &Term::coefficient);
}

Sum Sum::plus(const Sum& other) const {
    const bool isAlike = denominator_ == other.denominator_;
    Sum sum = isAlike ? *this : scaled(other.denominator_, other.denominator_);
    const Sum added = isAlike ? other : other.scaled(denominator_, denominator_);
    sum.constant_ = total(sum.constant_, added.constant_);
    Form fresh;
    for (const Term& term : added.form_) {
        const auto like =
            std::ranges::find_if(sum.form_, [&](const Term& each) { return each.isLike(term); });
        if (like == sum.form_.end())
            fresh.push_back(term);
        else
            like->coefficient = total(like->coefficient, term.coefficient);
    }
    sum.form_ = fenceline::plus(std::move(sum.form_), fresh);
    return sum;
}

Sum Sum::scaled(double above, double below) const {
    Sum sum = *this;
    above = below < 0 ? -above : above;
    sum.constant_ = product(constant_, above);
    for (Term& term : sum.form_)
        term.coefficient = product(term.coefficient, above);
    if (above == 0)
        sum.form_.clear();
    sum.denominator_ = product(denominator_, std::abs(below));
    return sum;
}

} // namespace fenceline
