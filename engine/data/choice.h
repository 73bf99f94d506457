#pragma once

#include "engine/data/table.h"

namespace fenceline {

inline constexpr std::size_t maxColumns = 2000;

/// Which columns of a table to learn from.
struct ColumnChoice {
    std::vector<std::size_t> used;
    std::vector<std::string> reasons; ///< For each column, why it is left out; empty if it is used.
    std::vector<std::size_t>
        others; ///< Used too, but not as numbers: dates, labels, identifiers, text and arrays.
};

/// All but those that are nearly empty. Only those whose type is number are used as numbers.
ColumnChoice chooseColumns(const Table& table);

/// Only those whose type is number are used as numbers.
ColumnChoice choiceByType(const Table& table, std::span<const std::size_t> chosen);
/// Those that hold numbers are used as numbers, whatever their type.
ColumnChoice namedColumns(const Table& table, std::span<const std::string> names);

/// Letter case only matters between names that differ in nothing else. Throws Error for a name that the table
/// does not have.
std::vector<std::size_t> findColumns(const Table& table, std::span<const std::string> names);
/// The same, where a name may also stand for all the cells of an array.
std::vector<std::size_t> findColumnsOrArrays(const Table& table, std::span<const std::string> names);

/// For each of a model's fields, its column in this table, if there is one. An array of the same name and
/// shape may start at other indices.
std::vector<std::optional<std::size_t>> matchColumns(const Table& table, std::span<const ModelColumn> fields);

} // namespace fenceline
