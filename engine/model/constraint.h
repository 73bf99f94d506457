#pragma once

#include "engine/model/form.h"

namespace fenceline {

/// lower <= form <= upper, which the form may miss by the tolerance. It is broken where the form is not
/// defined.
///
/// A point is feasible if it keeps all constraints of region 0 and, if there are other regions, all of one of
/// those.
struct Constraint {
    Form form;
    double lower = -infinity;
    double upper = infinity;
    double tolerance = 0;
    std::size_t region = 0;

    bool isEquality() const { return lower == upper; }
    bool operator==(const Constraint&) const = default;
};

inline constexpr std::size_t mostRegions = 12;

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

/// The regions other than 0 that have a constraint, in order.
std::vector<std::size_t> regionsOf(std::span<const Constraint> constraints);
/// For each of those, its constraints with the common ones. Without regions, just the one list.
std::vector<std::vector<Constraint>> pieces(std::span<const Constraint> constraints);
/// Those that any of them has a term in, in order.
std::vector<std::size_t> usedColumns(std::span<const Constraint> constraints);
bool areLinear(std::span<const Constraint> constraints);
std::vector<Constraint> linearOnes(std::span<const Constraint> constraints);

/// Whether the point is feasible, in floating point, by the constraints that need none of its blanks. See
/// exact.h for rows.
bool holdAt(std::span<const Constraint> constraints, std::span<const double> point);

/// One half-space for each finite bound, widened by the tolerance.
std::vector<HalfSpace> halfSpaces(const Constraint& constraint);
std::vector<HalfSpace> halfSpaces(std::span<const Constraint> constraints);

/// The same constraint, with the signs that a person would write: mostly plus, in its terms and its bounds.
Constraint upright(Constraint constraint);

} // namespace fenceline
