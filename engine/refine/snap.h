#pragma once

#include "engine/refine/region.h"
#include "engine/refine/side.h"

namespace fenceline {

/// The plane in the user's units: with whole coefficients if the rows make them credible, and otherwise with
/// the fewest decimals that lose nothing. `cells` are the region's rows.
Side snap(std::size_t index, const Region& region, const Frame& frame, const Cells& cells,
          std::span<const Extent> extents);

/// The direction that the plane would take if the few outermost layers of rows were not there.
Form peeledForm(std::size_t index, const Region& region, const Frame& frame);

} // namespace fenceline
