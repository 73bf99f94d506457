#include "engine/base/stop.h"

#include <utility>

namespace fenceline {
namespace {

thread_local const std::stop_token* heeded = nullptr;

} // namespace

StopScope::StopScope(const std::stop_token* token) : outer_(std::exchange(heeded, token)) {}

StopScope::~StopScope() {
    heeded = outer_;
}

const std::stop_token* StopScope::current() {
    return heeded;
}

bool isStopAsked() {
    return heeded != nullptr && heeded->stop_requested();
}

void stopIfAsked() {
    if (isStopAsked())
        throw Stopped();
}

} // namespace fenceline
