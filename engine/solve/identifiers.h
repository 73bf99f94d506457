#pragma once

#include "engine/model/text.h"

namespace fenceline {

/// Distinct ASCII identifiers for the columns. Each starts with "v_", which no keyword or library name of a
/// solver's language does.
std::vector<std::string> identifiers(Names names);

/// The name to give in a comment, or nothing if the identifier shows it.
std::string meaningOf(const std::string& identifier, const std::string& name);

} // namespace fenceline
