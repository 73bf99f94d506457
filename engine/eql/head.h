#pragma once

#include "engine/eql/snapshot.h"
#include "engine/eql/symbolic_layer.h"
#include "engine/geometry/heights.h"
#include "engine/measure/thresholds.h"

namespace fenceline {

/// One of the networks that train together. Its error is e = normal . z - 1 in its layer's frame, so its bias
/// is whatever makes that -1 at the centre of the rows.
class Head {
public:
    /// What the probes that it owns add up to, each carried out to its face. Both are shares of all probes.
    struct Territory {
        double share = 0;
        Eigen::VectorXd sum;
        Eigen::MatrixXd squares; ///< The mean of z z' over the face. Only a curve has it.
    };

    /// The sign is that of the error: see Loss.
    Head(std::shared_ptr<SymbolicLayer> layer, double sign, Random& random);

    /// Gives it fresh weights, none of them masked, and wakes it. It has come this far to get there.
    void startAt(std::shared_ptr<SymbolicLayer> layer, const Eigen::VectorXd& normal, Random& random,
                 double travel = 0);
    /// Then takes up the weights and the record of an earlier head. It keeps its normal, since the rows may
    /// have changed.
    void goOnFrom(const Network& network, const HeadState& headState);
    void retire() { isAwake_ = false; }

    /// Finds its border among the rows: this percentage of its share of them.
    void findBorder(double gamma);
    /// Trains for one epoch, at the tuning's own rate.
    void step(const Territory& territory, const Tuning& tuning);

    bool isAwake() const { return isAwake_; }
    bool hasDiverged() const { return !(normal_.norm() < 1e9); }
    std::size_t age() const { return ageBefore_ + age_; }
    /// How far the loss has moved it, in radians.
    double travel() const { return travel_; }
    bool hasTravelled() const { return travel_ > threshold::nearAngle; }
    SymbolicLayer& layer() { return *layer_; }
    const SymbolicLayer& layer() const { return *layer_; }
    /// Its line or its curve, on the table's columns. The form is 1 less at the centre of the rows.
    HalfSpace side() const { return layer_->sideOf(normal_, support_); }
    const Network& network() const { return network_; }
    const Eigen::VectorXd& normal() const { return normal_; }
    /// Its territory over the last epochs.
    const Territory& territory() const { return remembered_; }
    /// Highest first.
    std::span<const RankedRow> border() const { return std::span(outermost_).first(borderSize_); }

    // These are as measured at the start of the latest epoch.
    const LossTerms& terms() const { return terms_; }
    /// Each term's gradient with respect to the normal, then with respect to the error's offset, in a column.
    const Eigen::MatrixX3d& pulls() const { return pulls_; }
    const std::array<double, 3>& unweighted() const { return unweighted_; }

private:
    void measure(const Territory& territory);
    /// Turns a gradient into a step.
    Eigen::MatrixXd metricOf(const Territory& territory) const;
    void move(const Eigen::VectorXd& change);
    void penalise(const Tuning& tuning);
    /// Multiplies the layers out again.
    void readWeights();

    std::shared_ptr<SymbolicLayer> layer_;
    double sign_;
    Network network_;
    Affine function_;
    Eigen::VectorXd normal_;
    Columns support_;           ///< The frame's columns that are not masked in all units.
    Eigen::MatrixXd toSlope_;   ///< The slope on its support that is nearest to a direction.
    Eigen::MatrixXd basis_;     ///< Of the directions that use only its support.
    Eigen::MatrixXd toAllowed_; ///< That slope's own direction.
    bool masks_ = true;

    bool isAwake_ = false;
    std::size_t age_ = 0;
    std::size_t ageBefore_ = 0; ///< In an earlier run.
    double travel_ = 0;
    Eigen::VectorXd momentum_;
    double meanSquare_ = 0;
    double share_ = 0;
    Territory remembered_;
    std::vector<RankedRow> outermost_;
    std::size_t borderSize_ = 0;

    LossTerms terms_;
    Eigen::MatrixX3d pulls_;
    std::array<double, 3> unweighted_{};
};

} // namespace fenceline
