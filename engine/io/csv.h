#pragma once

#include "engine/data/table.h"

#include <functional>

namespace fenceline {

/// These rows as CSV, with their cells as they were read. Text that a spreadsheet would run as a formula gets
/// an apostrophe in front. With `status`, two more columns give each row's number and status.
std::string csvText(const Table& table, std::span<const std::size_t> rows,
                    const std::function<std::string(std::size_t row)>& status = {});
/// The same for all rows.
std::string csvText(const Table& table);

} // namespace fenceline
