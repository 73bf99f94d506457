#pragma once

#include "engine/eql/material.h"

namespace fenceline {

/// The inequality that the network multiplies out to, in the user's columns and facing the rows. Its form is
/// empty if no input reaches the output.
Constraint readOut(const Network& network, const Material& material);

} // namespace fenceline
