#pragma once

#include "engine/eql/snapshot.h"

#include <mutex>
#include <thread>

namespace fenceline::cli {

/// While it lives, and once a second has passed, a line on a terminal says what is being done. Elsewhere it
/// does nothing.
class Progress {
public:
    Progress();

    void say(std::string step);
    /// Says each step of a run. It is empty if there is no terminal to say them on.
    Observer observer(const Options& options);

private:
    void tick(const std::stop_token& stop);

    std::mutex mutex_;
    std::string step_ = "Reading";
    std::jthread ticker_;
};

} // namespace fenceline::cli
