#pragma once

#include "engine/judge/shapes/evidence.h"

namespace fenceline {

/// Whether far more rows lie at one end of some column, or tie it with another, than its grain explains.
bool hasPiles(const PointSet& rows, const Columns& columns, const Evidence& evidence);

/// Whether the rows fill a region about as evenly as its points do, in these columns. Rows that merely thin
/// toward some corners do. Clusters, tails and piles at one value do not.
bool fillsEvenly(const PointSet& rows, const PointSet& points, const Columns& columns,
                 const Evidence& evidence);

} // namespace fenceline
