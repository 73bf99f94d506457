#pragma once

#include "engine/model/constraint.h"

namespace fenceline {

/// A typed expression, multiplied out. Its arithmetic is that of decimals, and it keeps a denominator, so
/// that neither 0.1 + 0.2 nor x/3 is rounded.
class Sum {
public:
    static Sum ofNumber(double value);
    static Sum ofTerm(Term term);
    /// Neither argument may be a number. A factor common to a square or a product moves out of it.
    static Sum ofCurve(Primitive primitive, const Sum& first, const Sum& second);
    static Sum ofCurve(Primitive primitive, const Sum& only) { return ofCurve(primitive, only, only); }

    /// Both are still to be divided by the denominator, which is positive.
    const Form& form() const { return form_; }
    double constant() const { return constant_; }
    double denominator() const { return denominator_; }

    /// Divided by the denominator.
    Argument argument() const;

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

    Form form_;
    double constant_ = 0;
    double denominator_ = 1;
};

} // namespace fenceline
