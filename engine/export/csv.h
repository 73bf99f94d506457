#pragma once

#include "engine/data/table.h"

#include <functional>

namespace fenceline {

/// In quotes if need be, and with an apostrophe in front if a spreadsheet would run it as a formula.
std::string csvField(const std::string& text);

/// These rows as CSV, with their cells as they were read. With `status`, two more columns give each row's
/// number and status.
std::string csvText(const Table& table, std::span<const std::size_t> rows,
                    const std::function<std::string(std::size_t row)>& status = {});
/// The same for all rows.
std::string csvText(const Table& table);

} // namespace fenceline
