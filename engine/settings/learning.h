#pragma once

#include "engine/settings/arguments.h"
#include "engine/store/open.h"

// A whole run, as the flags of `learn` describe it.

namespace fenceline {

using NoteSink = std::function<void(std::span<const std::string>)>;

/// Whoever follows a run.
struct Audience {
    NoteSink note; ///< Is told how the table was read, before the learning starts.
    std::function<Observer(const Options&)> observer;
    std::stop_token stop;
};

/// All flags but those of the output.
void declareLearning(Arguments& arguments);

/// Reads, learns and, if there is an objective, optimises. Throws Error.
Result learnAsGiven(const Arguments& arguments, const std::function<Project(const ReadOptions&)>& read,
                    const Audience& audience);

} // namespace fenceline
