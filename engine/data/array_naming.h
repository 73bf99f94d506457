#pragma once

#include "engine/data/arrays.h"

// Which columns are the cells of arrays. The cells of one get one type: numbers, or else labels.

namespace fenceline {

/// Those that are named like x[2,5].
void markArrays(Table& table);

/// Whatever their cells hold.
std::vector<Array> markedArrays(const Table& table);

/// Plain columns of whole numbers or labels, whose names suggest an array: x_2_5, or Ann_Mon.
std::vector<Array> offeredArrays(const Table& table);
/// The declaration that accepts the offer.
std::string declarationOf(const Array& array, const Table& table);
/// "'Ann_Mon' to 'Eve_Sun' look like an array of 5 × 7."
std::string offerText(const Array& array, const Table& table);

/// The last index runs fastest along the columns. With no sizes it takes what the names suggest, or else one
/// axis. Throws Error.
void declareArray(Table& table, const std::string& name, const std::vector<int>& sizes,
                  const RowList& columns);
/// Takes NAME[8,7]=FIRST..LAST. With no columns it takes the array or the offer of that name, or else all
/// that are plain.
void declareArray(Table& table, std::string_view declaration);

/// For each axis, what the columns' names call its indices. Else their numbers.
std::vector<std::vector<std::string>> headingsOf(const Array& array, const Table& table);

} // namespace fenceline
