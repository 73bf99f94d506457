#pragma once

#include "app/cli/arguments.h"
#include "engine/io/read.h"

// The flags of every command that reads a table.

namespace fenceline::cli {

void declareInput(Arguments& arguments);
ReadOptions readOptions(const Arguments& arguments);

} // namespace fenceline::cli
