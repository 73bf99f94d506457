#pragma once

#include "engine/data/arrays.h"

// What an array holds in these rows, less the slips of the hand. Rows that are insisted on have no slips.

namespace fenceline {

/// How many of so many solutions a rule may take to be wrong.
std::size_t mostBadOf(std::size_t solutions);

Extent rangeOf(const Array& array, const CodedTable& table, const RowList& rows, const RowList& insisted);

/// In quotes. Empty if there are too many to list.
std::vector<std::string> labelsOf(const Array& array, const CodedTable& table, const RowList& rows,
                                  const RowList& insisted);

} // namespace fenceline
