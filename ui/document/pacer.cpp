#include "ui/document/pacer.h"

namespace fenceline::ui {

Pacer::Pacer(std::size_t epochs, const History& before) : epochs_(epochs) {
    for (const auto& snapshot : before)
        keeper_.add(snapshot);
}

Tuning Pacer::observe(std::shared_ptr<const Snapshot> snapshot, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const bool isTraining = snapshot->stage == Stage::Training;
    keeper_.add(std::move(snapshot));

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

History Pacer::history() const {
    const std::scoped_lock lock(mutex_);
    return keeper_.history();
}

bool Pacer::hasEpochsLeft() const {
    const std::scoped_lock lock(mutex_);
    // Without waiting, the last epoch may be over before a new tuning arrives.
    const bool isHeld = controls_.paused || controls_.seconds > 0;
    const Snapshot* latest = keeper_.history().empty() ? nullptr : keeper_.history().back().get();
    return isHeld && (latest == nullptr || (latest->stage == Stage::Training &&
                                            (controls_.isEndless || latest->epoch < latest->lastEpoch)));
}

bool Pacer::isEndless() const {
    const std::scoped_lock lock(mutex_);
    return controls_.isEndless;
}

} // namespace fenceline::ui
