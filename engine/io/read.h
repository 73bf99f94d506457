#pragma once

#include "engine/data/table.h"
#include "engine/io/read_options.h"

namespace fenceline {

/// Reads a table from a file's bytes. Throws Error, naming the cause and the line.
Table parseTable(std::string_view bytes, const ReadOptions& options = {});

/// The path "-" is standard input. Errors also name the file.
Table readTable(const std::string& path, const ReadOptions& options = {});

} // namespace fenceline
