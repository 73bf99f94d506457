#pragma once

#include "engine/data/points.h"

namespace fenceline {

/// Up to three columns, of which the first two make the plot that shows the most shape.
RowList tellingAxes(const Points& points);

} // namespace fenceline
