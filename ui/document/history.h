#pragma once

#include "engine/eql/snapshot.h"

namespace fenceline::ui {

/// The steps of a run, in order: evenly spaced epochs, the latest one, and each step of refinement.
using History = std::vector<std::shared_ptr<const Snapshot>>;

/// Collects a history within a bound on its length and its memory, by spacing the epochs ever wider.
class HistoryKeeper {
public:
    static constexpr std::size_t mostSteps = 500;
    static constexpr std::size_t mostBytes = 24'000'000;

    void add(std::shared_ptr<const Snapshot> snapshot);
    const History& history() const { return history_; }

private:
    bool isOffBeat(const Snapshot& snapshot) const;

    History history_;
    std::size_t bytes_ = 0;
    std::size_t spacing_ = 1;
};

/// Roughly.
std::size_t bytesOf(const Snapshot& snapshot);

/// Just the losses, for the chart. There is nothing to rewind to in that.
History lossesOnly(const History& history);

} // namespace fenceline::ui
