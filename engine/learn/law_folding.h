#pragma once

#include "engine/measure/faults.h"

namespace fenceline {

/// Laws, and the rows that break them.
using TakenLaws = std::vector<std::pair<Law, LawTally>>;

/// That a column is never blank.
bool isPresence(const Law& law);

/// Makes one law of those that say one thing: with one condition, with one key, that columns are never blank,
/// or that they are blank together.
void fold(TakenLaws& taken, const TablePart& part);

} // namespace fenceline
