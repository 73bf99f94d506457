#pragma once

#include "engine/read/read_options.h"

namespace fenceline {

/// Reads a table in any format, which it tells from the bytes. Throws Error, naming the cause and the line.
Table parseTable(std::string_view bytes, const ReadOptions& options = {});

/// Reads a folder with a file for each solution. Throws likewise.
Table readFolder(const std::string& folder, const ReadOptions& options);

} // namespace fenceline
