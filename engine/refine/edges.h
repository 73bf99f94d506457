#pragma once

#include "engine/refine/row_set.h"

// What the outermost rows in one direction say about the edge there. Rows come highest first.

namespace fenceline {

using Ranking = std::span<const RankedRow>;

/// Positive, in nats, if the rows stay dense right up to the first; negative if they thin out toward it.
double sharpness(Ranking rows);

/// The same for a plane that was fitted to the rows, and so rests on a few of them whatever its edge is like.
double faceSharpness(const Form& form, const RowSet& rows);

/// The mean distance between neighbours among the first rows.
double meanGap(Ranking rows, std::size_t count);

/// How far out a row must be to be a stray.
struct Caution {
    double gaps = 0; ///< Beyond its price, since a row may stick out because the direction is a little off.
    double leastGap =
        0; ///< As a share of the form's spread, since rows may pile up at a level that is no edge.
};

/// For rows that are not known to fill a region evenly.
inline constexpr Caution wary{0, 0.01};

/// The rows that lie so far beyond an otherwise sharp edge of the form that listing them as exceptions pays.
std::vector<std::size_t> straysBeyond(const Form& form, const RowSet& rows, Caution caution);

/// The rows far beyond the end of a bell-shaped form, if no tail that falls off as fast could have put them
/// there.
std::vector<std::size_t> straysBeyondTail(const Form& form, const RowSet& rows);

/// Sets aside cells that are far from all the rest of their column, and those beyond a sharp end of it.
void setAsideStrayCells(RowSet& rows, Caution caution);

} // namespace fenceline
