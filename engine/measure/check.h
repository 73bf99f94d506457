#pragma once

#include "engine/data/table.h"
#include "engine/model/parse.h"

#include <memory>

namespace fenceline {

struct Breach {
    std::size_t row = 0; ///< Counted from 1 over the table's data rows.
    std::size_t constraint = 0;
    double amount = 0;    ///< How far the left side is past its bound.
    bool isAbove = false; ///< That is the upper one.
};

struct Check {
    NamedConstraints model;
    std::shared_ptr<const Table> table;
    std::size_t brokenRows = 0;
    std::vector<std::size_t> incompleteRows; ///< They lack a number, so they are checked only in part.
    std::vector<Breach> breaches;            ///< By row.
};

/// Tries every row against every constraint, exactly. Columns are matched by name, in any letter case if
/// there is no exact match. Throws Error if a column that a constraint needs is missing.
Check check(NamedConstraints model, const std::shared_ptr<const Table>& table);

} // namespace fenceline
