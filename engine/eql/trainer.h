#pragma once

#include "engine/eql/run.h"
#include "engine/eql/training_plan.h"
#include "engine/eql/training_rows.h"

namespace fenceline {

/// Trains runs side by side, and reads them out in the user's columns.
class Trainer {
public:
    Trainer(std::shared_ptr<const TrainingRows> training, std::vector<Run> runs);

    /// Gives the first network, if it is a plain one, the weights of this line, facing the same way.
    void startFrom(const Constraint& line);

    /// Throws Error if a run diverges.
    Trained train(const Options& options, const Observer& observer, const TrainingPlan& plan = {});

    /// One inequality for each run that still has a slope, facing the data. Its id is the run's index.
    std::vector<Line> lines() const;
    std::vector<LossTerms> losses() const;
    const TrainingRows& training() const { return *training_; }

private:
    void advance(std::size_t epochs, const Tuning& tuning);

    std::shared_ptr<const TrainingRows> training_;
    std::vector<Run> runs_;
};

/// The paper's set-up: every column mapped onto -15..15, and random starts unless there are weights to go on
/// from. It needs whole rows, so it leaves out the columns that would leave fewer than half of them.
Trainer paperTrainer(const Points& points, const Options& options, const Snapshot* from = nullptr);

} // namespace fenceline
