#pragma once

#include "engine/data/column.h"

namespace fenceline {

/// The type of a column that holds no dates. A count from 0 or 1 is an identifier only if it is `spare`:
/// enough other numbers are left to learn from.
ColumnType guessType(const Column& column, bool spare);

/// Such as 3.1 and 3.10, in a column of few values.
std::optional<std::array<std::string, 2>> twoSpellings(const Column& column);

/// The length that zeros fill the cells out to, if it is more than an hour's or a month's. Otherwise 0.
std::size_t paddedDigits(const Column& column);

/// Whether most cells have more digits than a double holds.
bool hasTooManyDigits(const Column& column);

} // namespace fenceline
