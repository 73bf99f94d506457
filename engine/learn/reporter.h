#pragma once

#include "engine/data/table.h"
#include "engine/result/result.h"

namespace fenceline {

struct ShapeCandidate;

/// Tells an observer of each step of refinement, and hands out ids for new lines.
class Reporter {
public:
    Reporter(const Observer& observer, std::span<const Extent> extents, std::size_t epochs)
        : observer_(observer), extents_(extents), epochs_(epochs), nextId_(mostNetworks + extents.size()) {}

    bool isWatched() const { return static_cast<bool>(observer_); }

    std::size_t newId() { return nextId_++; }

    /// With enough digits to draw it and to read it.
    Line lineOf(const HalfSpace& side, std::size_t id) const;

    /// Lines that were in the last step but are not in this one are added as fading. Throws Stopped if asked
    /// to stop.
    void show(Stage stage, std::vector<Line> lines);

    void show(Stage stage, std::span<const ShapeCandidate> rules);
    /// One for each rule, or for two opposite rules of the same form and kind. A rule without an id is known
    /// by its form.
    std::vector<Finding> findingsOf(std::span<const ShapeCandidate> rules);

private:
    const Observer& observer_;

    std::span<const Extent> extents_;
    std::size_t epochs_;
    std::size_t nextId_;
    std::vector<Line> shown_;
    std::vector<std::pair<Form, std::size_t>> ids_;
};

} // namespace fenceline
