#pragma once

#include <QTimer>

#include <functional>
#include <future>
#include <thread>

namespace fenceline::ui {

/// Work on a thread of its own, which ends with something to do on the window's thread.
/// Destroying a job stops it (see StopScope) and drops that ending, so a stale result never arrives.
class Job {
public:
    /// It may destroy the job.
    using Ending = std::function<void()>;
    using Failure = std::function<void(const QString&)>;

    /// If the work throws, the ending is a call of `fail` with the message. `eachFrame` is called until then.
    Job(
        std::function<Ending()> work, Failure fail, std::function<void()> eachFrame = [] {});

    bool isRunning() const { return frame_.isActive(); }
    /// Waits a moment, and ends at once if that was enough. Small work then never shows as pending.
    void endIfQuick() { endWithin(std::chrono::milliseconds(8)); }
    /// Returns whether it ended.
    bool endWithin(std::chrono::milliseconds patience);

private:
    QTimer frame_;
    std::future<Ending> ending_;
    std::jthread thread_;
};

} // namespace fenceline::ui
