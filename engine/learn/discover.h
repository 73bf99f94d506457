#pragma once

#include "engine/result/result.h"

namespace fenceline {

/// Trains many heads and refines their lines into a complete model, filling in the result.
void discover(Result& result, const Points& points, const Guidance& guidance, const Observer& observer);

} // namespace fenceline
