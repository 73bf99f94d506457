#pragma once

#include "engine/data/table.h"

#include <optional>

namespace fenceline {

/// Which columns are left out and why.
std::vector<std::string> leftOutNotes(const Table& table, std::optional<std::size_t> label);

/// What was read: every column, and what is left out by default.
std::string inspectionText(const Table& table);
std::string inspectionJson(const Table& table);

} // namespace fenceline
