#include "ui/document/learning.h"

#include "engine/learn.h"
#include "ui/document/job.h"
#include "ui/document/pacer.h"
#include "ui/text.h"

namespace fenceline::ui {

Learning::Learning() {
    frame_.setInterval(16);
    connect(&frame_, &QTimer::timeout, this, &Learning::poll);
}

Learning::~Learning() = default;

void Learning::start(const Points& points, const Options& options, const Guidance& guidance, bool isHurried) {
    isHurried_ = isHurried;
    job_.reset();

    history_.clear();
    tuning_ = options.tuning;
    pacer_ =
        std::make_shared<Pacer>(options.epochs, Pacer::Controls{tuning_, isHurried_ ? 0 : seconds_, paused_});
    job_ = std::make_unique<Job>(
        [this, points, options, guidance, pacer = pacer_](const std::stop_token& stop) -> Job::Ending {
            const auto observer = [&](auto snapshot) { return pacer->observe(std::move(snapshot), stop); };
            const auto result =
                std::make_shared<const Result>(learn(points, options, observer, stop, guidance));
            return [this, result, pacer] { Q_EMIT finished(result, pacer->history()); };
        },
        [this](const std::string& message) { Q_EMIT failed(qt(message)); });
    frame_.start();
    Q_EMIT statusChanged();
}

void Learning::stop() {
    if (job_)
        job_->stop();
}

void Learning::abandon() {
    frame_.stop();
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

void Learning::sendControls() {
    if (pacer_)
        pacer_->control({tuning_, isHurried_ ? 0 : seconds_, paused_});
}

void Learning::poll() {
    if (const Job::Ending ending = job_->ending()) {
        abandon();
        ending();
    } else if (History history = pacer_->history(); history != history_) {
        history_ = std::move(history);
        Q_EMIT advanced();
    }
}

} // namespace fenceline::ui
