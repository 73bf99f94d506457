#pragma once

#include "engine/judge/tables/law_evidence.h"

namespace fenceline {

struct FormulaFit {
    LawCandidate candidate;
    std::vector<std::size_t> exceptions; ///< Places in the sample.
    int digits = 0; ///< Of the number that it multiplies or divides by, unless that is a power of ten.
    bool looksRounded = false; ///< Its misses fill the target's last digit, and stay within it.
};

/// target = a round number times the shape, if that holds within the rounding of the cells in all but a few
/// rows. A shape that is a sum takes no number.
std::optional<FormulaFit> fitFormula(const Profile& target, const Expression& shape,
                                     const LawEvidence& evidence);

/// How many values the column's cells tell apart, in nats. A computed column has more than its inputs.
double richness(const Profile& profile);

} // namespace fenceline
