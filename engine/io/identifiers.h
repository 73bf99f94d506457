#pragma once

#include "engine/model/text.h"

namespace fenceline {

/// Distinct ASCII identifiers for the columns. Each starts with "v_", which no keyword or library name of a
/// solver's language does.
std::vector<std::string> identifiers(Names names);

} // namespace fenceline
