#include "engine/model/exact.h"

#include "engine/data/row_list.h"
#include "engine/model/number.h"

#include <boost/multiprecision/cpp_int.hpp>

#include <cmath>

namespace fenceline {
namespace {

using Integer =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// A sum of products of decimals, without rounding.
class ExactSum {
public:
    void add(double first, double second) {
        const Decimal a = decimalOf(first);
        const Decimal b = decimalOf(second);
        const int exponent = a.exponent + b.exponent;
        if (exponent < exponent_) {
            digits_ *= powerOfTen(exponent_ - exponent);
            exponent_ = exponent;
        }
        digits_ += Integer(a.digits) * b.digits * powerOfTen(exponent - exponent_);
    }
    int sign() const { return digits_.sign(); }
    double value() const {
        return parseNumber(digits_.str() + "e" + std::to_string(exponent_)).value_or(sign() * infinity);
    }

private:
    static Decimal decimalOf(double value) {
        return std::abs(value) < 1e15 && isWhole(value) ? Decimal{static_cast<std::int64_t>(value), 0}
                                                        : shortestDecimal(value);
    }
    static Integer powerOfTen(int exponent) { return pow(Integer(10), static_cast<unsigned>(exponent)); }

    Integer digits_;
    int exponent_ = 0;
};

ExactSum distance(const Form& form, double bound, const Points& points, std::size_t row) {
    ExactSum sum;
    for (const Term& term : form)
        sum.add(term.coefficient, points.column(term.column)[row]);
    sum.add(-1, bound);
    return sum;
}

/// Whether the row is past the bound: above it for side 1, and below it for side -1.
bool isPast(const Constraint& constraint, double bound, int side, const Points& points, std::size_t row) {
    const Form& form = constraint.form;
    if (std::ranges::any_of(form,
                            [&](const Term& term) { return std::isnan(points.column(term.column)[row]); }))
        return false;
    // Shortest decimals are ordered as their doubles are, and whole columns of rows may lie on such a bound.
    if (form.size() == 1 && form[0].coefficient == 1 && constraint.tolerance == 0)
        return side * points.column(form[0].column)[row] > side * bound;
    ExactSum beyond = distance(form, bound, points, row);
    beyond.add(-side, constraint.tolerance);
    return beyond.sign() == side;
}

} // namespace

double sizeOf(const Form& form, std::span<const Extent> extents) {
    double size = 0;
    for (const Term& term : form)
        size += std::abs(term.coefficient) * extents[term.column].magnitude();
    return size;
}

double roundingError(const Form& form, std::span<const Extent> extents) {
    return sizeOf(form, extents) * static_cast<double>(form.size() + 4) * 0x1p-53;
}

std::vector<std::size_t> violators(const Constraint& constraint, const Points& points) {
    const double error = 2 * roundingError(constraint.form, points.extents());
    const auto isBroken = [&](double value, double bound, int side, std::size_t row) {
        const double beyond = side * (value - bound) - constraint.tolerance;
        if (std::abs(beyond) > error + constraint.tolerance * 1e-15 || std::isinf(bound))
            return beyond > 0;
        return isPast(constraint, bound, side, points, row);
    };
    std::vector<std::size_t> rows;
    points.scan(constraint.form, [&](std::size_t first, std::span<const double> values) {
        for (std::size_t offset = 0; offset < values.size(); ++offset)
            if (isBroken(values[offset], constraint.upper, 1, first + offset) ||
                isBroken(values[offset], constraint.lower, -1, first + offset))
                rows.push_back(first + offset);
    });
    return rows;
}

std::vector<std::size_t> violators(std::span<const Constraint> constraints, const Points& points) {
    std::vector<std::size_t> all;
    for (const Constraint& constraint : constraints)
        all = united(all, violators(constraint, points));
    return all;
}

double excess(const Constraint& constraint, const Points& points, std::size_t row) {
    const auto beyond = [&](double bound, int side) {
        return std::isinf(bound) ? 0 : side * distance(constraint.form, bound, points, row).value();
    };
    return std::max({0.0, beyond(constraint.upper, 1), beyond(constraint.lower, -1)});
}

} // namespace fenceline
