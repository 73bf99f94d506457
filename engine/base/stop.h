#pragma once

#include <stop_token>

namespace fenceline {

/// Unwinds long work that was asked to stop.
struct Stopped {};

/// While it lives, work on this thread and in the parallel loops that it starts heeds this token. Every
/// parallel loop and every pass over the rows checks it, so the steps between need not hand it on.
class StopScope {
public:
    /// The token must outlive it. Null is never stopped.
    explicit StopScope(const std::stop_token* token);
    ~StopScope();
    StopScope(const StopScope&) = delete;
    StopScope& operator=(const StopScope&) = delete;

    static const std::stop_token* current();

private:
    const std::stop_token* outer_;
};

bool isStopAsked();
/// Throws Stopped.
void stopIfAsked();

} // namespace fenceline
