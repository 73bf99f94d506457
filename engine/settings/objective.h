#pragma once

#include "engine/settings/arguments.h"
#include "engine/study/study.h"

// The flags that ask for an optimum.

namespace fenceline {

void declareObjective(Arguments& arguments);
/// Puts the objective, the conditions and the leeway that were given in place of the project's own.
void takeObjective(const Arguments& arguments, const Study& study, Edits& edits);
/// Makes the decision, if there is an objective.
void takeDecision(const Arguments& arguments, Result& result);

} // namespace fenceline
