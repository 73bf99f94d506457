#pragma once

#include "engine/families/shapes/curve_fit.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Tunes the inner weights of a function, and drops the features that do not pay.
CurveFit tuned(CurveFit fit, const CurveGround& ground, std::span<const Extent> extents);

/// The numbers that were fitted, and must be paid for.
std::size_t freeNumbers(const CurveFit& fit);

/// Fixes one number after another at the roundest value that loses little, and seats the rest again. Squares
/// come out in centre form.
ShapeCandidate snapCurve(CurveFit fit, const CurveGround& ground, std::span<const Extent> extents);

} // namespace fenceline
