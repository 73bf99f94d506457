#pragma once

#include "engine/judge/shapes/evidence.h"
#include "engine/judge/shapes/shape_candidate.h"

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

struct PartsInSight {
    bool areApart = false; ///< There is clearly empty space between them.
    bool areEven = false;  ///< Two hulls would cost less than the rules do, and the rows fill them evenly.
};

/// A quick look at whether the rows fall into parts.
PartsInSight partsInSight(const Evidence& evidence, const Columns& freeColumns,
                          std::span<const ShapeCandidate> rules, std::span<const HalfSpace> hints);

} // namespace fenceline
