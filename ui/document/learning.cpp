#include "ui/document/learning.h"

#include "engine/base/stop.h"
#include "ui/document/job.h"
#include "ui/document/pacer.h"

namespace fenceline::ui {

Learning::Learning() = default;
Learning::~Learning() = default;

void Learning::start(const State& state) {
    job_.reset();
    isHurried_ = state.run->isHurried;
    history_ = state.run->from ? state.run->history : History();
    tuning_ = state.options.tuning;
    pacer_ = std::make_shared<Pacer>(state.options.epochs, history_);
    sendControls();
    stop_ = {};
    job_ = std::make_unique<Job>(
        [this, study = state.data->study, options = state.options, edits = state.edits,
         from = state.run->from, pacer = pacer_, source = stop_]() mutable -> Job::Ending {
            // The user's stop still ends with a result. The job's own also skips that.
            const std::stop_callback abandoning(*StopScope::current(), [&] { source.request_stop(); });
            const std::stop_token stop = source.get_token();
            const auto observer = [&](auto snapshot) { return pacer->observe(std::move(snapshot), stop); };
            const TrainingPlan plan{from, true, [&] { return pacer->isEndless(); }};
            const auto result =
                std::make_shared<const Result>(study.learn(options, edits, observer, stop, plan));
            return [this, result, pacer] {
                abandon();
                Q_EMIT finished(result, pacer->history());
            };
        },
        [this](const QString& message) {
            abandon();
            Q_EMIT failed(message);
        },
        [this] { takeSteps(); });
    Q_EMIT statusChanged();
}

void Learning::stop() {
    stop_.request_stop();
}

void Learning::abandon() {
    job_.reset();
    pacer_.reset();
    history_.clear();
    paused_ = false;
    Q_EMIT statusChanged();
}

bool Learning::canRetune() const {
    return pacer_ && pacer_->hasEpochsLeft();
}

void Learning::retune(const Tuning& tuning) {
    tuning_ = tuning;
    sendControls();
}

void Learning::setPaused(bool paused) {
    paused_ = paused;
    sendControls();
    Q_EMIT statusChanged();
}

void Learning::step() {
    if (paused_ && pacer_)
        pacer_->step();
    else
        setPaused(true);
}

void Learning::setSeconds(double seconds) {
    seconds_ = seconds;
    sendControls();
}

void Learning::setEndless(bool endless) {
    isEndless_ = endless;
    sendControls();
    Q_EMIT statusChanged();
}

void Learning::sendControls() {
    if (pacer_)
        pacer_->control({tuning_, isHurried_ ? 0 : seconds_, paused_, isEndless_ && !isHurried_});
}

void Learning::takeSteps() {
    if (History history = pacer_->history(); history != history_) {
        history_ = std::move(history);
        Q_EMIT advanced();
    }
}

} // namespace fenceline::ui
