#pragma once

#include "engine/judge/shapes/room.h"

namespace fenceline {

struct CurveTask {
    const Evidence& evidence;
    Columns columns; ///< The ones that a curve may use.
    Options options;
};

/// Adds the curves that pay in the room, in place of the rules that they make needless, and shows the room
/// after each. Returns whether there was one.
bool addCurves(Room& room, const CurveTask& task, const std::function<void(const Room&)>& show);

/// A quick look at whether some curve would fit far better than the room's rules do.
bool wantsCurve(Room room, const CurveTask& task);

} // namespace fenceline
