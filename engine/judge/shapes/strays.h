#pragma once

#include "engine/judge/shapes/evidence.h"
#include "engine/measure/tail.h"

namespace fenceline {

/// Where the rows end in one direction.
struct Edge {
    double top = infinity;    ///< The height of the last row that is no stray.
    double reach = infinity;  ///< Rows past this are strays.
    double gap = 0;           ///< Between rows there.
    double sharpness = 0;     ///< See sharpness().
    bool hasRareMode = false; ///< The last rows lie far from the rest, but are a way of working.
};

/// By the sample. A form that was fitted to the rows rests on `resting` of them, whatever its edge is like.
Edge edgeOf(const Form& form, const Evidence& evidence, Fill fill = Fill::Unknown, std::size_t resting = 1);

/// Among all rows. They show a form that was fitted to the sample to be a little off, so there it is warier.
std::vector<std::size_t> straysBeyond(const Form& form, const Evidence& evidence, Fill fill = Fill::Unknown,
                                      bool isFitted = false);

} // namespace fenceline
