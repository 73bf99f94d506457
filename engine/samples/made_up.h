#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace fenceline {

/// A sample that is a table with laws, and no region.
struct MadeUpTable {
    std::string_view name;
    std::string_view title;
    std::size_t rows = 0;
    std::string (*csv)(std::size_t rows, std::uint64_t seed);
};

std::span<const MadeUpTable> madeUpTables();
/// Null if there is none.
const MadeUpTable* findMadeUpTable(std::string_view name);

/// Trials of concrete, in kilograms to the cubic metre, days and megapascals.
std::string mixesCsv(std::size_t rows, std::uint64_t seed);
/// Eight nurses over a fortnight. About one roster in 150 has a slip.
std::string rosterCsv(std::size_t rows, std::uint64_t seed);
std::string sudokuCsv(std::size_t rows, std::uint64_t seed);

} // namespace fenceline
