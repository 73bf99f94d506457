#pragma once

#include "engine/settings/arguments.h"
#include "engine/store/open.h"

// The flags of every command that reads a table.

namespace fenceline {

void declareInput(Arguments& arguments);
ReadOptions readOptions(const Arguments& arguments);

} // namespace fenceline
