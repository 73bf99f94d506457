#pragma once

#include "engine/data/row_list.h"
#include "engine/data/table.h"

#include <cstdint>
#include <map>

// New tables from old.

namespace fenceline {

/// Each new row has a number for each of these columns, and lacks the others.
Table withRows(const Table& table, std::span<const std::size_t> columns,
               std::span<const std::vector<double>> rows);

/// Texts by column.
using CellsOfRow = std::map<std::size_t, std::string>;
/// The new row lacks the other columns.
Table withRow(const Table& table, const CellsOfRow& cells);
/// Only this row, with these cells in place of its own.
Table changedRow(const Table& table, std::size_t row, const CellsOfRow& cells);

Table withoutRows(const Table& table, const RowList& unwanted);

/// The numbers that rows have once the unwanted ones are gone.
RowList renumbered(const RowList& rows, const RowList& unwanted);

/// Adds normal noise, whose deviation is a percentage of each column's span, and turns a percentage of the
/// rows into strays, which lie anywhere up to half a span beyond the others.
Table roughened(Table table, double noise, double strays, std::uint64_t seed);

} // namespace fenceline
