#pragma once

#include "engine/refine/side.h"
#include "engine/refine/surroundings.h"

namespace fenceline {

/// Sides of any shape, and which points of their surroundings each refuses. A copy is cheap enough for a
/// trial.
class Fence {
public:
    /// The surroundings must outlive it. Nothing drops the fixed sides.
    Fence(const Cells& surroundings, std::size_t rowCount, std::span<const HalfSpace> fixed);

    void add(Side side);
    /// Drops the sides on these columns that no longer pay beside the curves, except the last. Returns what
    /// they had cost.
    double dropNeedless(std::span<const std::size_t> columns);
    /// All straight sides but the ranges.
    void dropPlanes();
    void removeLast();

    std::vector<Side> sides() const;
    Mask inside() const { return refusals_ == 0; }
    /// In nats, against another fence in the same surroundings.
    double gainOver(const Fence& other) const;

private:
    struct Post {
        Side side;
        std::shared_ptr<const Mask> refused;
    };

    void remove(std::size_t index);
    Eigen::ArrayXi refusalsByCurves() const;

    const Cells* surroundings_;
    std::size_t rowCount_;
    std::vector<Post> posts_;
    Eigen::ArrayXi refusals_;
};

} // namespace fenceline
