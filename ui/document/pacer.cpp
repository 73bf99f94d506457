#include "ui/document/pacer.h"

namespace fenceline::ui {

Tuning Pacer::observe(std::shared_ptr<const Snapshot> snapshot, const std::stop_token& stop) {
    constexpr std::size_t longestHistory = 400;
    std::unique_lock lock(mutex_);
    const bool isTraining = snapshot->stage == Stage::Training;
    if (isTraining && (snapshot->epoch - 1) % ((epochs_ - 1) / longestHistory + 1) == 0)
        progress_.history.push_back(snapshot);
    progress_.newest = std::move(snapshot);

    const double share = isTraining ? 1 / static_cast<double>(epochs_) : 0.08;
    const auto due = released_ + std::chrono::duration_cast<Clock::duration>(
                                     std::chrono::duration<double>(controls_.seconds * share));
    changed_.wait_until(lock, stop, due, [&] { return controls_.paused || controls_.seconds == 0; });
    changed_.wait(lock, stop, [&] { return !controls_.paused || steps_ > 0; });
    steps_ = controls_.paused && steps_ > 0 ? steps_ - 1 : 0;
    // Counting from the due time makes up for waking late, but not for a pause or a slow step.
    const auto now = Clock::now();
    released_ = std::clamp(due, now - std::chrono::milliseconds(20), now);
    return controls_.tuning;
}

void Pacer::control(const Controls& controls) {
    const std::scoped_lock lock(mutex_);
    controls_ = controls;
    changed_.notify_all();
}

void Pacer::step() {
    const std::scoped_lock lock(mutex_);
    ++steps_;
    changed_.notify_all();
}

Pacer::Progress Pacer::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

bool Pacer::hasEpochsLeft() const {
    const std::scoped_lock lock(mutex_);
    // Without waiting, the last epoch may be over before a new tuning arrives.
    const bool isHeld = controls_.paused || controls_.seconds > 0;
    return isHeld && (!progress_.newest || progress_.newest->epoch < epochs_);
}

} // namespace fenceline::ui
