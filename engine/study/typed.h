#pragma once

#include "engine/study/study.h"

namespace fenceline {

/// What the user typed, in the user's words. A bound on the chosen numbers is a constraint, and all else is a
/// law. Throws ParseError.
std::vector<Finding> typedFindings(std::string_view text, const Study& study);

} // namespace fenceline
