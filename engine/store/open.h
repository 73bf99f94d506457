#pragma once

#include "engine/read/read.h"
#include "engine/store/project.h"

namespace fenceline {

/// Reads a project, or a table as a project with nothing else in it.
Project parseAny(std::string_view bytes, const ReadOptions& options = {});

/// The same for a file, which errors then name. The path "-" is standard input, and a folder holds solutions.
Project readAny(const std::string& path, ReadOptions options = {});

} // namespace fenceline
