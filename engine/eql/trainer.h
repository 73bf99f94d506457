#pragma once

#include "engine/data/points.h"
#include "engine/eql/run.h"

#include <stop_token>

namespace fenceline {

/// How one column of the user's becomes an input of the networks: (x - origin) * scale.
struct Input {
    std::size_t column = 0;
    double origin = 0;
    double scale = 1;
};

/// All rows if none are listed.
TrainingSet trainingSet(const Points& points, std::span<const Input> inputs,
                        std::span<const std::size_t> rows = {});

/// Trains runs side by side, and reads them out in the user's columns.
class Trainer {
public:
    Trainer(std::vector<Input> inputs, TrainingSet set, std::vector<Run> runs);

    /// Returns the tuning that was last in force. Throws Error if a run diverges.
    Tuning train(const Options& options, const Observer& observer, const std::stop_token& stop);

    /// One inequality for each run that still has a slope, facing the data. Its id is the run's index.
    std::vector<Line> lines() const;
    std::vector<LossTerms> losses() const;

private:
    void advance(std::size_t epochs, const Tuning& tuning, const std::stop_token& stop);
    Constraint readOut(const Network& network) const;

    std::vector<Input> inputs_;
    TrainingSet set_;
    std::vector<Run> runs_;
};

/// The paper's set-up: every column mapped onto -5..25, and random starts.
Trainer paperTrainer(const Points& points, const Options& options);

/// The sign of the error for this run: see Loss.
double errorSign(Direction direction, std::size_t run);

} // namespace fenceline
