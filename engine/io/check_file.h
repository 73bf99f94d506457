#pragma once

#include "engine/io/project.h"
#include "engine/io/read_options.h"
#include "engine/measure/check.h"

namespace fenceline {

/// What new rows are checked against, with the names that the result has in MiniZinc.
NamedConstraints modelOf(const Result& result);

/// Reads a file as the model's own table was read, except where the options say otherwise, and checks it. It
/// may also hold solutions of the model's MiniZinc export. Throws Error.
Check checkFile(NamedConstraints model, const std::function<Project(const ReadOptions&)>& read,
                ReadOptions options = {});

} // namespace fenceline
