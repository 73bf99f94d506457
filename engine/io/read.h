#pragma once

#include "engine/io/project.h"
#include "engine/io/read_options.h"

namespace fenceline {

/// Reads a table in any format, which it tells from the bytes. Throws Error, naming the cause and the line.
Table parseTable(std::string_view bytes, const ReadOptions& options = {});

/// Reads a project, or a table as a project with nothing else in it.
Project parseAny(std::string_view bytes, const ReadOptions& options = {});

/// The same for a file, which errors then name. The path "-" is standard input, and a folder holds solutions.
Project readAny(const std::string& path, ReadOptions options = {});

} // namespace fenceline
