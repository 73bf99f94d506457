#pragma once

#include "engine/result/result.h"

#include <map>

namespace fenceline {

/// What an export's reader makes of a cell with this label. See Column::labelText().
std::string labelAsRead(std::string_view label, const Conventions& conventions);

/// What an export's reader makes of a cell with this label, where the cell is that side of a test or a
/// lookup.
Expression literalOf(const Expression& side, const std::string& label, const CodedTable& table);

/// With commas between them, and in lines of a readable length that start with this indent.
std::string wrappedList(std::span<const std::string> items, std::string_view indent);

/// The names of the result's columns, and after them those of the other columns of its laws.
class LawColumns {
public:
    explicit LawColumns(const Result& result);

    /// Takes a column of the table.
    std::size_t placeOf(std::size_t column) const;

    std::vector<ModelColumn> fields;
    std::vector<std::string> names;
    std::vector<std::size_t> positions; ///< In the table.
    std::vector<std::size_t> used;      ///< The columns of the table that the laws read.
    RowList read;                       ///< The places here of those, and of those that a constraint reads.

private:
    std::map<std::size_t, std::size_t> places_;
};

} // namespace fenceline
