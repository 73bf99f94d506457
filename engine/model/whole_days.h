#pragma once

#include "engine/model/law.h"

namespace fenceline {

/// A plain date lasts until midnight, so 09:00 on the day that a task is due is not after it. This restates a
/// comparison with one time and otherwise plain dates as one of their days: `sent <= due` is `sent < due +
/// 1`. The time is added on the left side, or else it is added on the right or subtracted on the left.
std::vector<Expression> onWholeDays(const Expression& comparison, bool addsTimeOnLeft);

} // namespace fenceline
