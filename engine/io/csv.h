#pragma once

#include "engine/data/table.h"

namespace fenceline {

/// These rows as CSV, with every digit. Text that a spreadsheet would run as a formula gets an apostrophe in
/// front.
std::string csvText(const Table& table, std::span<const std::size_t> rows);
/// The same for all rows.
std::string csvText(const Table& table);

} // namespace fenceline
