#pragma once

#include "engine/data/arrays.h"

// What an array holds in these rows, less the slips of the hand. Rows that are insisted on have no slips.

namespace fenceline {

Extent rangeOf(const Array& array, const CodedTable& table, const RowList& rows, const RowList& insisted);

/// Empty if there are too many to list.
std::vector<Expression> labelsOf(const Array& array, const CodedTable& table, const RowList& rows,
                                 const RowList& insisted);

} // namespace fenceline
