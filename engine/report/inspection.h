#pragma once

#include "engine/data/points.h"

#include <optional>

namespace fenceline {

/// Which columns are left out and why.
std::vector<std::string> leftOutNotes(const Table& table, std::optional<std::size_t> label);

/// Sentences on what the reader passed over or assumed, and on cells that do not fit their column.
std::vector<std::string> readingNotes(const Table& table);
/// The same, and on the rows that these points skip.
std::vector<std::string> readingNotes(const Table& table, const Points& points);

/// A column's least and greatest number or date. Empty if it has none.
std::array<std::string, 2> rangeTexts(const Column& column);

/// What was read: every column, and what is left out by default.
/// For each group of columns that looks like an array, how to say so on the command line.
std::vector<std::string> arrayOffers(const Table& table);

std::string inspectionText(const Table& table);
std::string inspectionJson(const Table& table);

} // namespace fenceline
