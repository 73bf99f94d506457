#include "engine/model/exact.h"

#include <boost/multiprecision/cpp_int.hpp>

#include <array>
#include <charconv>
#include <cmath>

namespace fenceline {
namespace {

using Integer =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Decimal {
    std::int64_t digits = 0;
    int exponent = 0;
};

Decimal shortestDecimal(double value) {
    if (std::abs(value) < 1e15 && value == std::trunc(value))
        return {static_cast<std::int64_t>(value), 0};
    std::array<char, 32> text{};
    const char* end =
        std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific).ptr;
    Decimal decimal{0, 1};
    const char* next = text.data();
    for (; *next != 'e'; ++next) {
        if (*next == '.')
            continue;
        decimal.digits = decimal.digits * 10 + (*next - '0');
        --decimal.exponent;
    }
    int power = 0;
    std::from_chars(next + (next[1] == '+' ? 2 : 1), end, power);
    return {value < 0 ? -decimal.digits : decimal.digits, decimal.exponent + power};
}

/// A sum of products of decimals, without rounding.
class ExactSum {
public:
    void add(double first, double second) {
        const Decimal a = shortestDecimal(first);
        const Decimal b = shortestDecimal(second);
        const int exponent = a.exponent + b.exponent;
        if (exponent < exponent_) {
            digits_ *= powerOfTen(exponent_ - exponent);
            exponent_ = exponent;
        }
        digits_ += Integer(a.digits) * b.digits * powerOfTen(exponent - exponent_);
    }
    int sign() const { return digits_.sign(); }

private:
    static Integer powerOfTen(int exponent) { return pow(Integer(10), static_cast<unsigned>(exponent)); }

    Integer digits_;
    int exponent_ = 0;
};

/// Whether the row is past the bound: above it for side 1, and below it for side -1.
bool isPast(const Constraint& constraint, double bound, int side, const Points& points, std::size_t row) {
    const Form& form = constraint.form;
    // Shortest decimals are ordered as their doubles are, and whole columns of rows may lie on such a bound.
    if (form.size() == 1 && form[0].coefficient == 1 && constraint.tolerance == 0)
        return side * points.column(form[0].column)[row] > side * bound;
    ExactSum excess;
    for (const Term& term : form)
        excess.add(term.coefficient, points.column(term.column)[row]);
    excess.add(-1, bound);
    excess.add(-side, constraint.tolerance);
    return excess.sign() == side;
}

} // namespace

double roundingError(const Form& form, std::span<const Extent> extents) {
    double size = 0;
    for (const Term& term : form)
        size += std::abs(term.coefficient) * extents[term.column].magnitude();
    return size * static_cast<double>(form.size() + 4) * 0x1p-53;
}

std::vector<std::size_t> violators(const Constraint& constraint, const Points& points) {
    const double error = 2 * roundingError(constraint.form, points.extents());
    const auto isBroken = [&](double value, double bound, int side, std::size_t row) {
        const double excess = side * (value - bound) - constraint.tolerance;
        if (std::abs(excess) > error + constraint.tolerance * 1e-15 || std::isinf(bound))
            return excess > 0;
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

} // namespace fenceline
