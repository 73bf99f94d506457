#include "app/cli/progress.h"

#include "engine/result/result.h"

#include <fmt/format.h>

#include <condition_variable>
#include <unistd.h>

namespace fenceline::cli {

Progress::Progress() {
    if (isatty(STDERR_FILENO) != 0)
        ticker_ = std::jthread(std::bind_front(&Progress::tick, this));
}

void Progress::say(std::string step) {
    const std::scoped_lock lock(mutex_);
    step_ = std::move(step);
}

Observer Progress::observer(const Options& options) {
    say("Preparing");
    if (!ticker_.joinable())
        return {};
    return [this, options](const std::shared_ptr<const Snapshot>& snapshot) {
        say(stepText(*snapshot));
        return options.tuning;
    };
}

void Progress::tick(const std::stop_token& stop) {
    using namespace std::chrono_literals;
    constexpr std::string_view clearLine = "\r\x1b[K";
    const auto start = std::chrono::steady_clock::now();
    std::condition_variable_any never;
    std::unique_lock lock(mutex_);
    auto due = start + 1s;
    for (; !never.wait_until(lock, stop, due, [&] { return stop.stop_requested(); }); due += 200ms)
        fmt::print(stderr, "{}{}… {} s", clearLine, step_, (due - start) / 1s);
    if (due > start + 1s)
        fmt::print(stderr, "{}", clearLine);
}

} // namespace fenceline::cli
