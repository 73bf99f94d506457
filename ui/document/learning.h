#pragma once

#include "ui/document/state.h"

#include <QObject>

#include <stop_token>

namespace fenceline::ui {

class Job;
class Pacer;

/// The run in the background, and the controls of its pace.
class Learning : public QObject {
    Q_OBJECT

public:
    Learning();
    ~Learning() override;

    /// Replaces any run that is under way.
    void start(const State& state);
    /// Ends the run with the lines as they stand.
    void stop();
    /// Ends the run and forgets it.
    void abandon();

    void retune(const Tuning& tuning);
    void setPaused(bool paused);
    /// Pauses, or takes one step if already paused.
    void step();
    /// How long the training should take; 0 for no waiting.
    void setSeconds(double seconds);
    /// While this is on, training does not end, and so nothing is refined.
    void setEndless(bool endless);

    bool isEndless() const { return isEndless_; }
    bool isRunning() const { return job_ != nullptr; }
    /// Whether epochs remain for a new tuning to act on.
    bool canRetune() const;
    double seconds() const { return seconds_; }
    bool isPaused() const { return paused_; }
    /// Null unless a run is under way and has taken a step.
    const Snapshot* snapshot() const { return history_.empty() ? nullptr : history_.back().get(); }
    const History& history() const { return history_; }

Q_SIGNALS:
    /// A run began, paused, resumed or ended.
    void statusChanged();
    /// At most once a frame.
    void advanced();
    void finished(std::shared_ptr<const fenceline::Result> result, const fenceline::ui::History& history);
    void failed(const QString& message);

private:
    void takeSteps();
    void sendControls();

    Tuning tuning_;
    double seconds_ = 0;
    bool paused_ = false;
    bool isHurried_ = false;
    bool isEndless_ = false;

    History history_;
    std::stop_source stop_;
    std::shared_ptr<Pacer> pacer_;
    std::unique_ptr<Job> job_;
};

} // namespace fenceline::ui
