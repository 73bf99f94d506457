#pragma once

#include "engine/eql/snapshot.h"
#include "engine/geometry/frame.h"
#include "engine/geometry/heights.h"

namespace fenceline {

/// One of the networks that train together. Its error is e = normal . z - 1 in its team's frame, so its bias
/// is whatever makes that -1 at the centre of the rows.
class Head {
public:
    /// What the probes that it owns add up to, each carried out to its face. Both are shares of all probes.
    struct Territory {
        double share = 0;
        Eigen::VectorXd sum;
    };

    /// The sign is that of the error: see Loss. The frame must outlive it.
    Head(const Frame& frame, double sign, Random& random);

    /// Gives it fresh weights, none of them masked, and wakes it.
    void startAt(const Eigen::VectorXd& normal, Random& random);
    /// Takes up the weights and the record of an earlier head, and turns it to this normal, since the rows
    /// may have changed.
    void goOnFrom(const Network& network, const HeadState& headState, const Eigen::VectorXd& normal,
                  Random& random);
    void retire() { isAwake_ = false; }

    /// Finds its border among the rows: this percentage of its share of them.
    void findBorder(const Eigen::MatrixXf& rows, double gamma);
    /// Trains for one epoch, at the tuning's own rate.
    void step(const Eigen::MatrixXf& rows, const Territory& territory, const Tuning& tuning);

    bool isAwake() const { return isAwake_; }
    bool hasDiverged() const { return !(normal_.norm() < 1e9); }
    std::size_t age() const { return ageBefore_ + age_; }
    /// How far the loss has moved it, in radians.
    double travel() const { return travel_; }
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
    void measure(const Eigen::MatrixXf& rows, const Territory& territory);
    void move(const Eigen::VectorXd& change);
    void penalise(const Tuning& tuning);
    /// Multiplies the layers out again.
    void readWeights();

    const Frame* frame_;
    double sign_;
    Network network_;
    Affine function_;
    Eigen::VectorXd normal_;
    Columns support_;           ///< The table's columns that are not masked in all units.
    Eigen::MatrixXd toSlope_;   ///< The slope on its support that is nearest to a direction.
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
