#pragma once

#include "engine/model/parse.h"

namespace fenceline {

/// Reads the constraints from the JSON that `learn` writes, or those switched on in a project. Throws Error.
NamedConstraints parseModel(std::string_view bytes);

} // namespace fenceline
