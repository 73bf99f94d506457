#pragma once

#include "engine/eql/units.h"
#include "engine/judge/shapes/shape_candidate.h"

namespace fenceline {

/// Whether it is a plane, if only as a ratio of two columns.
bool isStraight(const Form& form);

/// Fixes one number after another at the roundest value that loses little, and seats the rest again. Squares
/// come out in centre form.
ShapeCandidate snapCurve(CurveFit curve, const Units& units, const CurveGround& ground);

} // namespace fenceline
