#pragma once

#include <functional>
#include <mutex>
#include <thread>

namespace fenceline::ui {

/// Work on a thread of its own, which ends with something to do on the window's thread.
/// Destroying a job stops it and drops that ending, so a stale result never arrives.
class Job {
public:
    using Ending = std::function<void()>;

    /// If the work throws, the ending is a call of `fail` with the message.
    Job(std::function<Ending(const std::stop_token&)> work, std::function<void(const std::string&)> fail);

    void stop() { thread_.request_stop(); }

    /// Empty until the work is done.
    Ending ending() const;

private:
    mutable std::mutex mutex_;
    Ending ending_;
    std::jthread thread_;
};

} // namespace fenceline::ui
