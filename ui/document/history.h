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

/// The epochs that a history covers or is planned to.
struct EpochSpan {
    std::size_t first = 1;
    std::size_t last = 1;

    explicit EpochSpan(const History& history);
    /// From 0 to 1.
    double shareAt(std::size_t epoch) const;
};

/// The last step of training that is no later. Null if there is none.
std::shared_ptr<const Snapshot> trainingUpTo(const History& history, std::size_t epoch = SIZE_MAX);

/// Roughly.
std::size_t bytesOf(const Snapshot& snapshot);

/// Just the losses, for the chart. There is nothing to rewind to in that.
History lossesOnly(const History& history);

} // namespace fenceline::ui
