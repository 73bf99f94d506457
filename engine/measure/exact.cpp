#include "engine/measure/exact.h"

#include "engine/measure/interval.h"
#include "engine/model/number.h"

#include <boost/multiprecision/cpp_int.hpp>

#include <cmath>

namespace fenceline {
namespace {

using Integer =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// A decimal of any length.
class Exact {
public:
    explicit Exact(double value) {
        const Decimal decimal = std::abs(value) < 1e15 && isWhole(value)
                                    ? Decimal{static_cast<std::int64_t>(value), 0}
                                    : shortestDecimal(value);
        digits_ = decimal.digits;
        exponent_ = decimal.exponent;
    }

    Exact operator*(Exact other) const {
        other.digits_ *= digits_;
        other.exponent_ += exponent_;
        return other;
    }
    Exact operator+(Exact other) const {
        const int exponent = std::min(exponent_, other.exponent_);
        other.digits_ = digitsAt(exponent) + other.digitsAt(exponent);
        other.exponent_ = exponent;
        return other;
    }
    int sign() const { return digits_.sign(); }
    double value() const {
        return parseNumber(digits_.str() + "e" + std::to_string(exponent_)).value_or(sign() * infinity);
    }

private:
    Integer digitsAt(int exponent) const {
        return digits_ * pow(Integer(10), static_cast<unsigned>(exponent_ - exponent));
    }

    Integer digits_;
    int exponent_ = 0;
};

/// The form must be finite in the row. Functions other than powers and products are taken as doubles give
/// them.
Exact valueOf(const Form& form, double offset, const Points& points, std::size_t row) {
    Exact sum(offset);
    for (const auto& [column, coefficient, curve] : form) {
        const auto of = [&](const Argument& argument) {
            return valueOf(argument.form, argument.offset, points, row);
        };
        if (!curve)
            sum = sum + Exact(coefficient) * Exact(points.column(column)[row]);
        else if (curve->primitive > Primitive::Product)
            sum = sum + Exact(coefficient) * Exact(points.valueOf({{column, 1, curve}}, row));
        else
            sum = sum + Exact(coefficient) * of(curve->first) *
                            of(curve->primitive == Primitive::Square ? curve->first : curve->second);
    }
    return sum;
}

/// Whether the row is past the bound: above it for side 1, and below it for side -1.
bool isPast(const Constraint& constraint, double bound, int side, const Points& points, std::size_t row) {
    const Form& form = constraint.form;
    // Shortest decimals are ordered as their doubles are, and whole columns of rows may lie on such a bound.
    if (form.size() == 1 && isLinear(form) && form[0].coefficient == 1 && constraint.tolerance == 0)
        return side * points.column(form[0].column)[row] > side * bound;
    return (valueOf(form, -bound, points, row) + Exact(-side * constraint.tolerance)).sign() == side;
}

/// Trusts floating point wherever its error cannot change the verdict.
class Referee {
public:
    Referee(const Constraint& constraint, const Points& points)
        : constraint_(constraint), points_(points),
          error_(2 * roundingError(constraint.form, points.extents())), columns_(columnsOf(constraint.form)) {
    }

    Band safeBand() const { return {constraint_.lower + 2 * error_, constraint_.upper - 2 * error_}; }
    bool isBroken(std::size_t row, double value) const {
        return passes(constraint_.upper, 1, row, value) || passes(constraint_.lower, -1, row, value);
    }

private:
    bool passes(double bound, int side, std::size_t row, double value) const {
        const double beyond = side * (value - bound) - constraint_.tolerance;
        if (std::abs(beyond) > error_ + constraint_.tolerance * 1e-15 || std::isinf(bound))
            return beyond > 0;
        if (!std::isfinite(value))
            return std::ranges::none_of(
                columns_, [&](std::size_t column) { return std::isnan(points_.column(column)[row]); });
        return isPast(constraint_, bound, side, points_, row);
    }

    const Constraint& constraint_;
    const Points& points_;
    double error_;
    std::vector<std::size_t> columns_;
};

} // namespace

double sizeOf(const Form& form, std::span<const Extent> extents) {
    double size = 0;
    for (const auto& [column, coefficient, curve] : form) {
        if (!curve) {
            size += std::abs(coefficient) * extents[column].magnitude();
            continue;
        }
        // A small difference of large numbers in an argument keeps the error of the large ones.
        const Argument& other = curve->primitive == Primitive::Product ? curve->second : curve->first;
        const auto reach = [&](const Argument& argument) {
            return intervalOf(argument.form, extents).magnitude() + std::abs(argument.offset);
        };
        const double own = intervalOf({{column, 1, curve}}, extents).magnitude();
        const double part = curve->primitive > Primitive::Product
                                ? own
                                : own + std::sqrt(own) * (reach(curve->first) + reach(other));
        size += std::isfinite(part) ? std::abs(coefficient) * part : 0;
    }
    return size;
}

double roundingError(const Form& form, std::span<const Extent> extents) {
    return sizeOf(form, extents) * static_cast<double>(form.size() + 4) * 0x1p-53;
}

bool breaks(const Constraint& constraint, const Points& points, std::size_t row) {
    return Referee(constraint, points).isBroken(row, points.valueOf(constraint.form, row));
}

RowList violators(const Constraint& constraint, const Points& points) {
    const Referee referee(constraint, points);
    RowList rows;
    points.scanOutside(constraint.form, referee.safeBand(), [&](std::size_t row, double value) {
        if (referee.isBroken(row, value))
            rows.push_back(row);
    });
    return rows;
}

RowList rowsOutside(std::span<const Constraint> constraints,
                    const std::function<RowList(const Constraint&)>& violatorsOf) {
    std::array<std::vector<RowList>, mostRegions + 1> lists;
    for (const Constraint& constraint : constraints)
        lists.at(constraint.region).push_back(violatorsOf(constraint));
    std::array<RowList, mostRegions + 1> byRegion;
    std::ranges::transform(lists, byRegion.begin(), unitedAll);
    const std::vector<std::size_t> regions = regionsOf(constraints);
    RowList inNone = regions.empty() ? RowList() : byRegion[regions.front()];
    for (const std::size_t region : regions)
        inNone = shared(inNone, byRegion[region]);
    return united(byRegion[0], inNone);
}

RowList violators(std::span<const Constraint> constraints, const Points& points) {
    return rowsOutside(constraints,
                       [&](const Constraint& constraint) { return violators(constraint, points); });
}

double excess(const Constraint& constraint, const Points& points, std::size_t row) {
    if (!std::isfinite(points.valueOf(constraint.form, row)))
        return infinity;
    const auto beyond = [&](double bound, int side) {
        return std::isinf(bound) ? 0 : side * valueOf(constraint.form, -bound, points, row).value();
    };
    return std::max({0.0, beyond(constraint.upper, 1), beyond(constraint.lower, -1)});
}

std::vector<Constraint> withRoundingRoom(std::span<const Constraint> constraints,
                                         std::span<const Extent> extents) {
    std::vector<Constraint> lenient(constraints.begin(), constraints.end());
    for (Constraint& constraint : lenient)
        constraint.tolerance += 100 * roundingError(constraint.form, extents);
    return lenient;
}

} // namespace fenceline
