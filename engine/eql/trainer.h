#pragma once

#include "engine/eql/material.h"
#include "engine/eql/run.h"

namespace fenceline {

/// Trains runs side by side, and reads them out in the user's columns.
class Trainer {
public:
    Trainer(std::shared_ptr<const Material> material, std::vector<Run> runs);

    /// Gives the first network, if it is a plain one, the weights of this line, facing the same way.
    void startFrom(const Constraint& line);

    /// Returns the tuning that was last in force. Throws Error if a run diverges.
    Tuning train(const Options& options, const Observer& observer);

    /// One inequality for each run that still has a slope, facing the data. Its id is the run's index.
    std::vector<Line> lines() const;
    std::vector<LossTerms> losses() const;
    const Material& material() const { return *material_; }

private:
    void advance(std::size_t epochs, const Tuning& tuning);

    std::shared_ptr<const Material> material_;
    std::vector<Run> runs_;
};

/// Throws the Error that says so.
[[noreturn]] void reportDivergence(std::size_t epoch, double rate);

/// The paper's set-up: every column mapped onto -5..25, and random starts. It needs whole rows, so it leaves
/// out the columns that would leave fewer than half of them.
Trainer paperTrainer(const Points& points, const Options& options);

} // namespace fenceline
