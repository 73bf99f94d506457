#pragma once

#include "engine/geometry/point_set.h"

namespace fenceline {

/// The bell-shaped density that rows follow within their region. It goes on past the edges, so it says how
/// many rows an edge has cut off. All places are in a frame.
class Trend {
public:
    /// The probes are spread evenly over the rows' region.
    Trend(const Eigen::MatrixXf& rows, const Eigen::MatrixXf& probes);

    /// As many places, drawn from these even ones so that they follow it. Some come more than once.
    Eigen::MatrixXf followedBy(const Eigen::MatrixXf& places) const;

private:
    Eigen::VectorXd weights_; ///< Of the terms of the density's logarithm.
    double peak_ = 0;         ///< The highest that it gets among the probes.
};

} // namespace fenceline
