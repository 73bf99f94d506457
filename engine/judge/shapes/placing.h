#pragma once

#include "engine/judge/shapes/evidence.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Places a rule's final, round limit from its outermost rows.
class Placer {
public:
    /// The rule must outlive it.
    Placer(const ShapeCandidate& rule, const Evidence& evidence);

    /// The margin is in lengths of the tail: where rows thin out, each one lets in about two thirds of those
    /// beyond. It moves no limit that the rows have made certain.
    double limit(double margin) const;

private:
    double freeLimit(double margin) const;
    double limitOnRows() const;

    const ShapeCandidate* rule_;
    std::vector<double> top_;
    double noise_ = 0;
    double span_ = 0;
    double tailInTime_ = 0;
    bool isCrowded_ = false;
    bool isWhole_ = false;
};

/// The equality, or the narrow band, that the rows of a constant form fill.
Constraint bandOf(const Form& form, const Evidence& evidence);

} // namespace fenceline
