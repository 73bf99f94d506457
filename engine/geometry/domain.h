#pragma once

#include "engine/data/table.h"

namespace fenceline {

/// A finite interval for one column.
struct Domain {
    double low = 0;
    double high = 0;
    bool cutsRegion =
        false; ///< No straight bound closes the region here, so the interval is the data's, well widened.
    bool isProven = true; ///< False if it is so only because the search for its ends would take too long.
};

/// Round intervals that hold the whole region wherever it is bounded.
std::vector<Domain> domains(std::span<const Constraint> constraints, std::span<const Extent> extents);

/// The half-spaces in columns that are centred on the data and have a span of 1, each with a normal of
/// length 1. Linear programs are well conditioned there, whatever the user's units.
std::vector<HalfSpace> standardised(std::vector<HalfSpace> sides, std::span<const Extent> extents);

/// The length that becomes 1 in standardised columns.
double unitOf(const Extent& extent);

} // namespace fenceline
