#pragma once

#include "engine/measure/check.h"
#include "engine/read/read_options.h"
#include "engine/store/project.h"

namespace fenceline {

/// Reads a file as the model's own table was read, except where the options say otherwise, and checks it. It
/// may also hold solutions of the model's MiniZinc export. Throws Error.
Check checkFile(NamedConstraints model, const std::function<Project(const ReadOptions&)>& read,
                ReadOptions options = {});

} // namespace fenceline
