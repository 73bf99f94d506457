#pragma once

#include "engine/judge/shapes/feasible_region.h"

namespace fenceline {

struct CurveTask {
    const Evidence& evidence;
    Columns columns; ///< The ones that a curve may use.
    Options options;
};

/// Adds the curves that pay in the region, in place of the rules that they make needless, and shows the
/// region after each. Returns whether there was one.
bool addCurves(FeasibleRegion& region, const CurveTask& task,
               const std::function<void(const FeasibleRegion&)>& show);

/// A quick look at whether some curve would fit far better than the region's rules do.
bool wantsCurve(FeasibleRegion region, const CurveTask& task);

} // namespace fenceline
