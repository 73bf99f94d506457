#pragma once

#include "engine/refine/row_set.h"

namespace fenceline {

struct Equalities {
    /// Each is constant over the rows, exactly or within the rounding of the cells.
    std::vector<Form> forms;
    /// Columns from which the equalities give all the others.
    std::vector<std::size_t> freeColumns;
    /// Each other column, with a constant form that gives it from the free ones and those earlier in this
    /// list.
    std::vector<std::pair<std::size_t, Form>> derivedColumns;
};

/// Finds the directions without variance, in their sparsest form, and sets aside the few rows that break one.
Equalities findEqualities(RowSet& rows, Random& random);

/// The equality or the narrow band that the rows fill.
Constraint equalityOf(const Form& form, const RowSet& rows);

} // namespace fenceline
