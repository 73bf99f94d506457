#pragma once

#include "engine/eql/training_rows.h"

// With two inputs, a network is a line and a steepness, so its loss can be drawn as a map.

namespace fenceline {

struct PolarLine {
    double angle = 0;     ///< Of the outward normal on the inputs, from 0 to 2 pi.
    double offset = 0;    ///< From the mean of the rows to the line.
    double steepness = 0; ///< How fast the error grows across the line.
};

/// Its steepness is 0 for a network that is not a line.
PolarLine polarLineOf(const Snapshot& snapshot, std::size_t network);

/// The loss of all lines at one angle, less the penalties, which depend on how the layers share the weights.
class LossProfile {
public:
    LossProfile(const TrainingRows& training, double angle, double gamma);

    double loss(double offset, double steepness, const Tuning& tuning) const;
    /// The offset of the outermost row.
    double reach() const { return reach_; }

private:
    double reach_ = 0;
    double borderMean_ = 0;
    double borderMeanSquare_ = 0;
};

} // namespace fenceline
