#pragma once

#include "engine/options.h"
#include "engine/refine/row_set.h"

namespace fenceline {

/// Equalities of the form a*b = k*c or a^2 = k*c, which hold within the rounding of the cells. It sets aside
/// the few rows that break one, and takes each c out of the free columns.
std::vector<Constraint> findProducts(RowSet& rows, const Options& options,
                                     std::vector<std::size_t>& freeColumns);

} // namespace fenceline
