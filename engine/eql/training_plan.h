#pragma once

#include "engine/eql/snapshot.h"

namespace fenceline {

/// Where training takes up and when it ends, for a user who steers it.
struct TrainingPlan {
    /// An epoch of an earlier run with the same options but for the tuning. Null for fresh weights.
    std::shared_ptr<const Snapshot> from;
    /// A new tuning from the observer gets the full count of epochs.
    bool isProlongedByChange = false;
    /// Asked after each epoch, once that count is reached.
    std::function<bool()> isEndless = [] { return false; };

    std::size_t epochsBefore() const { return from ? from->epoch : 0; }
};

struct Trained {
    Tuning tuning; ///< The last in force.
    std::size_t epoch = 0;
    std::size_t addedEpochs = 0; ///< Those that the networks asked for themselves.
};

/// `step` gets the count of epochs since the start or the last change that prolonged it, from 1, and returns
/// how many epochs to add to the run. `describe` fills in the networks for the observer, who also sees the
/// weights that the plan takes up.
Trained trainEpochs(const Options& options, const TrainingPlan& plan, const Observer& observer,
                    const std::function<std::size_t(std::size_t, const Tuning&)>& step,
                    const std::function<void(Snapshot&)>& describe);

/// The same epoch, with one parameter of one network set by hand.
Snapshot withParameter(Snapshot snapshot, std::size_t network, std::size_t parameter, double value);

/// Throws the Error that says so.
[[noreturn]] void reportDivergence(std::size_t epoch, double rate);

} // namespace fenceline
