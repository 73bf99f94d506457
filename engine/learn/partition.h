#pragma once

#include "engine/judge/shapes/evidence.h"

namespace fenceline {

class Random;

/// The rows as two groups whose hulls together take little volume.
struct Partition {
    std::array<Mask, 2> hulls; ///< The rows within each. They may overlap.
    double volumeLeft = 1;     ///< As a share of the one hull's.
    bool isApart = false;      ///< There is empty space between them.
};

/// `background` is spread evenly over the rows' hull and beyond. Each hull has a face along each column, each
/// of these forms, and some random directions. Nothing if the rows are too few or too flat.
std::optional<Partition> partition(const PointSet& rows, const PointSet& background,
                                   const Columns& freeColumns, std::span<const HalfSpace> hints,
                                   Random& random);

/// A quick look at whether the rows clearly fall into parts, with empty space between them.
bool wantsRegions(const Evidence& evidence, const Columns& freeColumns);

} // namespace fenceline
