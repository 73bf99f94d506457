#pragma once

#include "engine/eql/units.h"
#include "engine/families/shapes/planes.h"

namespace fenceline {

/// A curve that grew from a head.
struct GrownCurve {
    ShapeCandidate edge;                       ///< In the numbers that a person would have written.
    std::shared_ptr<const CurveGround> ground; ///< What it was fitted to.
};

struct Curves {
    std::vector<GrownCurve> curves;
    std::vector<std::size_t> tangents; ///< The ids of the planes that merely followed them.
    double shareInside = 1;            ///< What the curves leave of the polytope around them.
    bool thinsOut = false; ///< The rows grow sparse toward a further curve, so they fill no region evenly.
};

/// The laws that grow from the team's bent heads and from the planes of the others. The watcher is shown all
/// of these after each change.
Curves proposeCurves(const Team& team, std::span<const RestedHead> planes, const Evidence& evidence,
                     Fill fill, const std::function<void(std::span<const ShapeCandidate>)>& watcher,
                     const std::function<std::size_t()>& newId);

/// The same curve from other rows. Only numbers that were fitted to the rows change.
ShapeCandidate rested(const GrownCurve& curve, const Evidence& evidence, Fill fill);

/// Around an uneven cloud, any curve that hugs the rows seems to gain much. These are the short ones with a
/// clear cliff.
std::vector<ShapeCandidate> proposeUnevenCurves(std::span<const ShapeCandidate> curves,
                                                const Evidence& evidence);

} // namespace fenceline
