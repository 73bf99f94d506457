#pragma once

#include "engine/eql/team.h"
#include "engine/judge/shapes/shape_candidate.h"
#include "engine/judge/shapes/strays.h"
#include "engine/measure/tail.h"

namespace fenceline {

struct RestedHead {
    HalfSpace side;       ///< As it rests on the rows, on the columns that pay.
    ShapeCandidate edge;  ///< In the numbers that a person would have written.
    bool isBlunt = false; ///< The rows thin out toward it.
};

/// Littered if several strays lie past each of several cliffs.
Fill fillIfEven(const Team& team, const Evidence& evidence);

/// Slanted planes, one from each of the team's heads that does not merely follow a column. They are edges of
/// a region that the rows may fill evenly.
std::vector<RestedHead> proposePlanes(const Team& team, const Evidence& evidence, Fill fill);

/// The same planes for rows that do not. Fewer rows are then strays, only a clear cliff makes a law, and the
/// others are envelopes on a few columns.
std::vector<ShapeCandidate> proposeUnevenPlanes(const Team& team, std::span<const RestedHead> planes,
                                                const Evidence& evidence);

} // namespace fenceline
