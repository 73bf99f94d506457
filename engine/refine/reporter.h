#pragma once

#include "engine/data/table.h"
#include "engine/eql/snapshot.h"

namespace fenceline {

struct Side;

/// Tells an observer of each step of refinement, and hands out ids for new lines.
class Reporter {
public:
    Reporter(const Observer& observer, std::span<const Extent> extents, std::size_t epochs, std::size_t heads)
        : observer_(observer), extents_(extents), epochs_(epochs), nextId_(heads) {}

    bool isWatched() const { return static_cast<bool>(observer_); }

    std::size_t newId() { return nextId_++; }

    /// With enough digits to draw it and to read it.
    Line lineOf(const HalfSpace& side, std::size_t id) const;

    /// Lines that were in the last step but are not in this one are added as fading. Throws Stopped if asked
    /// to stop.
    void show(Stage stage, std::vector<Line> lines);

    void showSides(Stage stage, std::span<const Side> sides);

private:
    const Observer& observer_;

    std::span<const Extent> extents_;
    std::size_t epochs_;
    std::size_t nextId_;
    std::vector<Line> shown_;
};

} // namespace fenceline
