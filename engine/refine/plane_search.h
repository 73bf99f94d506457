#pragma once

#include "engine/refine/reporter.h"
#include "engine/refine/row_set.h"
#include "engine/refine/side.h"

namespace fenceline {

struct Outline {
    /// The rows fill the polytope about evenly, so these sides are all that there is to find. Otherwise they
    /// are the columns' ranges and the few planes with a sharp edge.
    bool isFilled = false;
    std::vector<Side> sides;
    std::vector<Side> blunt; ///< Planes on two columns at which the rows thin out.
};

/// From trained heads to the smallest polytope whose planes pay for themselves. It starts on the `core` rows,
/// and then sets aside or takes back the others.
Outline searchPlanes(RowSet& rows, const Cells& core, const std::vector<std::size_t>& freeColumns,
                     std::span<const Line> heads, double gamma, Reporter& reporter, Random& random);

} // namespace fenceline
