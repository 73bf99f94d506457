#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace fenceline {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Term {
    std::size_t column = 0;
    double coefficient = 0;

    bool operator==(const Term&) const = default;
};

/// A sum of terms, in column order, with no zero coefficient.
using Form = std::vector<Term>;

/// lower <= form <= upper, which the form may miss by the tolerance.
struct Constraint {
    Form form;
    double lower = -infinity;
    double upper = infinity;
    double tolerance = 0;

    bool isEquality() const { return lower == upper; }
    bool operator==(const Constraint&) const = default;
};

/// What to make as large, or as small, as the constraints allow.
struct Objective {
    Form form;
    double constant = 0;
    bool maximises = true;

    bool operator==(const Objective&) const = default;
};

/// form <= limit
struct HalfSpace {
    Form form;
    double limit = 0;

    bool operator==(const HalfSpace&) const = default;
};

/// Whether a constraint from a file has terms, in order and within this many columns, and usable numbers.
bool isWellFormed(const Constraint& constraint, std::size_t width);

/// The form with these coefficients, one for each column.
Form formOf(std::span<const double> coefficients);
Form negated(Form form);
double valueAt(const Form& form, std::span<const double> point);

/// In floating point. See exact.h for rows.
bool holdAt(std::span<const Constraint> constraints, std::span<const double> point);

/// One half-space for each finite bound, widened by the tolerance.
std::vector<HalfSpace> halfSpaces(const Constraint& constraint);
std::vector<HalfSpace> halfSpaces(std::span<const Constraint> constraints);

/// The same constraint, with the signs that a person would write: mostly plus, in its terms and its bounds.
Constraint upright(Constraint constraint);

} // namespace fenceline
