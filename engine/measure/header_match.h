#pragma once

#include "engine/data/row_list.h"
#include "engine/data/table.h"

namespace fenceline {

/// How the columns of a new table answer to those that a model was learned from.
struct HeaderMatch {
    /// Throws Error, naming every difference, if one of the `needed` fields has no column or several, or if
    /// its array has further cells.
    HeaderMatch(const Table& table, std::span<const ModelColumn> fields, const RowList& needed);

    std::vector<std::optional<std::size_t>> columns; ///< For each field.
    std::vector<std::string> notes;                  ///< The differences that do no harm.
};

} // namespace fenceline
