#include "engine/model/sum.h"

#include "engine/model/number.h"

#include <algorithm>
#include <cmath>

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
    sum.numerators_.front() = value;
    return sum;
}

Sum Sum::ofColumn(std::size_t column) {
    Sum sum;
    sum.numerators_.resize(column + 2);
    sum.numerators_.back() = 1;
    return sum;
}

Form Sum::form() const {
    return formOf(std::span(numerators_).subspan(1));
}

bool Sum::isInRange() const {
    const auto isUsable = [](double value) { return std::abs(value) > 1e-150 && std::abs(value) < 1e150; };
    return isUsable(denominator_) &&
           std::ranges::all_of(numerators_, [&](double each) { return each == 0 || isUsable(each); });
}

Sum Sum::plus(const Sum& other) const {
    const bool isAlike = denominator_ == other.denominator_;
    Sum sum = isAlike ? *this : scaled(other.denominator_, other.denominator_);
    sum.numerators_.resize(std::max(numerators_.size(), other.numerators_.size()));
    for (std::size_t index = 0; index < other.numerators_.size(); ++index)
        sum.numerators_[index] =
            total(sum.numerators_[index], product(other.numerators_[index], isAlike ? 1 : denominator_));
    return sum;
}

Sum Sum::scaled(double above, double below) const {
    Sum sum = *this;
    for (double& numerator : sum.numerators_)
        numerator = product(numerator, below < 0 ? -above : above);
    sum.denominator_ = product(denominator_, std::abs(below));
    return sum;
}

} // namespace fenceline
