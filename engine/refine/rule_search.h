#pragma once

#include "engine/refine/plane_search.h"
#include "engine/refine/shuffled.h"

namespace fenceline {

struct Rules {
    std::vector<Side> sides;
    std::vector<std::size_t>
        nearMisses; ///< Rows that a rule would have refused, had they not been there to stop it.
};

/// Completes the outline with the short rules that pay against shuffled rows, and sets aside their
/// exceptions.
Rules searchRules(Outline outline, RowSet& rows, const std::vector<std::size_t>& freeColumns,
                  const Shuffled& shuffled, Reporter& reporter);

} // namespace fenceline
