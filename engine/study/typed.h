#pragma once

#include "engine/study/study.h"

namespace fenceline {

/// What the user typed, in the user's words. A bound on the chosen numbers is a constraint, and all else is a
/// law. Throws ParseError.
std::vector<Finding> typedFindings(std::string_view text, const Study& study);

/// See parseObjective().
Objective typedObjective(std::string_view text, bool maximises, const Study& study);

/// The same as findings, but as conditions for the optimum. There may be none.
std::vector<Finding> typedConditions(std::string_view text, const Study& study);

} // namespace fenceline
