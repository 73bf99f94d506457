#pragma once

#include "engine/io/project.h"
#include "engine/io/read_options.h"

namespace fenceline {

/// Reads a table in any format, which it tells from the bytes. Throws Error, naming the cause and the line.
Table parseTable(std::string_view bytes, const ReadOptions& options = {});

/// Reads a project, or a table as a project with nothing else in it. The path "-" is standard input.
/// Errors also name the file.
Project readAny(const std::string& path, ReadOptions options = {});

} // namespace fenceline
