#pragma once

#include "engine/eql/units.h"

// The sets of terms that are worth a trial next to a curve's own.

namespace fenceline {

/// A plane, or one term alone.
std::vector<Features> movesToSimplest(const CurveFit& curve, const Units& units, const CurveFitter& fitter);

/// With a power product added, swapped or dropped, or with the bound multiplied through. The fitter has the
/// curve's face on this ground.
std::vector<Features> movesAmongProducts(const CurveFit& curve, const Units& units, const CurveGround& ground,
                                         const CurveFitter& fitter);

/// With a function of one column in place of that column's curved terms.
std::vector<Features> movesToFunctions(const CurveFit& curve, const Units& units);

} // namespace fenceline
