#pragma once

#include "engine/model/constraint.h"

namespace fenceline {

/// A typed expression, multiplied out. Its arithmetic is that of decimals, and it keeps a denominator, so
/// that neither 0.1 + 0.2 nor x/3 is rounded.
class Sum {
public:
    static Sum ofNumber(double value);
    static Sum ofColumn(std::size_t column);

    /// Both are still to be divided by the denominator, which is positive.
    Form form() const;
    double constant() const { return numerators_.front(); }
    double denominator() const { return denominator_; }

    bool isNumber() const { return form().empty(); }
    /// Whether its numbers are small enough to compute with.
    bool isInRange() const;

    Sum plus(const Sum& other) const;
    Sum minus(const Sum& other) const { return plus(other.times(ofNumber(-1))); }
    /// The factor and the divisor must be numbers, and the divisor not 0.
    Sum times(const Sum& factor) const { return scaled(factor.constant(), factor.denominator_); }
    Sum over(const Sum& divisor) const { return scaled(divisor.denominator_, divisor.constant()); }

private:
    Sum scaled(double above, double below) const;

    std::vector<double> numerators_{0}; ///< The constant, then one for each column.
    double denominator_ = 1;
};

} // namespace fenceline
