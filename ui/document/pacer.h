#pragma once

#include "ui/document/state.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace fenceline::ui {

/// Stands between a learner and the window. It holds the learner to the chosen speed, keeps its
/// history, and hands back the newest tuning. Any thread may call it.
class Pacer {
public:
    struct Controls {
        Tuning tuning;
        double seconds = 0; ///< How long the training should take; 0 for no waiting.
        bool paused = false;
        bool isEndless = false;
    };

    /// `before` are the steps of the run that this one goes on from.
    Pacer(std::size_t epochs, const History& before);

    /// The learner's observer.
    Tuning observe(std::shared_ptr<const Snapshot> snapshot, const std::stop_token& stop);

    void control(const Controls& controls);
    /// Lets a paused learner take one more step.
    void step();
    /// Its last step is the newest.
    History history() const;
    bool hasEpochsLeft() const;
    bool isEndless() const;

private:
    using Clock = std::chrono::steady_clock;

    const std::size_t epochs_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    Controls controls_;
    std::size_t steps_ = 0;
    Clock::time_point released_ = Clock::now();
    HistoryKeeper keeper_;
};

} // namespace fenceline::ui
