#pragma once

#include "engine/judge/shapes/judge.h"

namespace fenceline {

/// Chooses rules again, as if the rows of this fold had never been seen.
using Rehearsal = std::function<Judge(std::size_t fold)>;

/// The judge's rules with their final limits, widened as little as lets `target` percent of new rows in. A
/// target below the default tightens those that only describe.
struct Placement {
    std::vector<ShapeCandidate> rules;
    std::optional<double> coverage; ///< That percentage, if the rows suffice to tell.
};

/// Holds out one fold after another from the choice and the placing, until the count of their rows that fall
/// outside is sure enough. In time, it is the latest rows that are held out. Without a rehearsal, nothing is
/// widened or measured.
Placement place(const Judge& judge, const Rehearsal& rehearse, double target, double riskOfLaws);

} // namespace fenceline
