#pragma once

#include "engine/families/shapes/curves.h"
#include "engine/judge/shapes/judge.h"

namespace fenceline {

/// What a team's heads put forward.
struct HeadEdges {
    const Team* team = nullptr;
    Fill fill = Fill::Even;
    std::vector<RestedHead> planes;
    std::vector<ShapeCandidate> curves;
    double shareInside = 1; ///< What the curves leave of the polytope around them.
};

/// The region of a team's edges, judged as if the rows filled it evenly.
class EvenRegion {
public:
    /// The judge and the edges must outlive it. With a rival, it is measured among the same points.
    EvenRegion(const Judge& judge, const HeadEdges& edges, bool seeksPatterns,
               const EvenRegion* rival = nullptr);
    EvenRegion(const EvenRegion&) = delete;
    EvenRegion& operator=(const EvenRegion&) = delete;

    /// Whether the rows do fill it so.
    bool isFilled() const { return isFilled_; }
    bool hasPatterns() const { return hasPatterns_; }
    /// In nats, of the edges that it needs and the rows.
    double cost() const { return withoutIdleRanges().cost(allRows_); }
    /// Without the ranges that it does not need, and with the kind of each edge settled.
    FeasibleRegion finished() const;

private:
    /// The ranges, the planes and the curves. It leaves out the rows that they refuse.
    std::vector<ShapeCandidate> gatherEdges();
    FeasibleRegion withoutIdleRanges() const;
    PointSet pointsAround(std::span<const ShapeCandidate> edges) const;

    const Judge& judge_;
    const HeadEdges& edges_;
    PointSet rows_;
    std::size_t allRows_;
    PointSet points_;
    std::optional<FeasibleRegion> region_;
    bool isFilled_ = false;
    bool hasPatterns_ = false;
};

} // namespace fenceline
