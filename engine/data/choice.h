#pragma once

#include "engine/data/table.h"

namespace fenceline {

inline constexpr std::size_t maxColumns = 2000;

/// Which columns of a table to learn from.
struct ColumnChoice {
    std::vector<std::size_t> used;
    std::vector<std::string> reasons; ///< For each column, why it is left out; empty if it is used.
};

/// The columns whose type is number, less those that would cost most of the rows.
ColumnChoice chooseColumns(const Table& table);

/// Letter case only matters between names that differ in nothing else. Throws Error for a name that the table
/// does not have.
std::vector<std::size_t> findColumns(const Table& table, std::span<const std::string> names);

} // namespace fenceline
