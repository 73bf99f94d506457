#pragma once

#include "engine/eql/training_rows.h"

namespace fenceline {

/// The inequality that the network multiplies out to, in the user's columns and facing the rows. Its form is
/// empty if no input reaches the output.
Constraint readOut(const Network& network, const TrainingRows& training);

} // namespace fenceline
