#pragma once

#include "engine/eql/loss.h"

namespace fenceline {

/// One network on its way: full-batch Adam, with masking.
class Run {
public:
    /// Weights that start at 0 are masked from the start, if masking is on.
    Run(Network network, double sign, std::size_t epochsBefore = 0);

    /// Trains for one epoch.
    void step(const TrainingSet& set, const Tuning& tuning);

    const Network& network() const { return network_; }
    std::size_t epoch() const { return epoch_; }
    /// As measured at the start of the latest epoch.
    const LossTerms& terms() const { return terms_; }
    bool hasDiverged() const { return !(terms_.total() < 1e9); }

private:
    Network network_;
    Loss loss_;
    LossTerms terms_;
    std::size_t epoch_;
    double meanBias_ = 1;
    double squareBias_ = 1;
    std::vector<double> gradient_;
    std::vector<double> mean_;
    std::vector<double> square_;
};

} // namespace fenceline
