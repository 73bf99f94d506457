#pragma once

#include "engine/base/random.h"
#include "engine/eql/head.h"
#include "engine/eql/training_plan.h"
#include "engine/eql/training_rows.h"
#include "engine/geometry/probes.h"

namespace fenceline {

/// Heads that train together on some columns, so that each takes an edge of its own.
///
/// Probes wander through the region that the heads and the columns' ranges enclose. A head is drawn in by the
/// probes that are nearest to it, and held back by the rows.
class Team {
public:
    static constexpr std::size_t epochsPerReview = 20;

    /// The rows must have all of the frame's cells. The ranges are those of its columns, with their ids.
    Team(const Points& points, const PointSet& rows, std::shared_ptr<const Frame> frame,
         std::vector<Line> ranges, const Options& options, std::size_t firstId, std::size_t headCount);

    /// Puts the first head on this line, if that has the centre inside.
    void startFrom(const HalfSpace& side);
    /// Takes up the heads of an earlier run, if they were on the same columns.
    void goOnFrom(const Snapshot& snapshot);
    /// Trains all heads for one epoch. The age counts them from 1: see trainEpochs(). Throws Error if one
    /// diverges.
    void step(std::size_t age, const Tuning& given);

    const Frame& frame() const { return *frame_; }
    const std::vector<Head>& heads() const { return heads_; }
    std::size_t firstId() const { return firstId_; }
    /// The region: the heads that are awake, and the ranges that they need.
    std::vector<Line> lines() const;
    /// Adds each head's network, and what pulls on it, and the probes.
    void describe(Snapshot& snapshot) const;

private:
    /// Nothing unless the side is on the team's columns and has the centre inside.
    std::optional<Eigen::VectorXd> normalOf(const HalfSpace& side) const;
    void describeProbes(Snapshot& snapshot) const;
    /// Returns what they add up to for each of the awake heads.
    std::vector<Head::Territory> walkProbes(const Eigen::MatrixXf& planes);
    void review(double done);
    std::vector<Head*> awake();
    /// Those of the awake heads, then those of the ranges.
    Eigen::MatrixXf normals();
    void peel();
    void markStrays();
    void retireIdle();
    void restartIdle();
    /// Turns a direction toward one in which the rows end abruptly.
    Eigen::VectorXd towardCliff(Eigen::VectorXd way) const;
    /// A direction across the corner that this probe lies toward. The blend has the logarithm of a weight for
    /// each plane there.
    Eigen::VectorXd acrossCorner(Eigen::Index probe, std::span<const double> blend,
                                 const Eigen::MatrixXf& planes) const;

    std::shared_ptr<const Frame> frame_;
    std::shared_ptr<const TrainingRows> training_;
    std::size_t rowCount_; ///< It trains on the first of them.
    Eigen::MatrixXf allRows_;
    Eigen::MatrixXf rows_; ///< The same, with those that may be strays moved to the centre.
    std::vector<Line> ranges_;
    Eigen::MatrixXf walls_; ///< The lower and the upper end of each range.
    std::vector<bool> isWallNeeded_;
    std::size_t epochs_;
    std::size_t firstId_;
    Random random_;
    Probes probes_;
    std::vector<Head> heads_;
    std::size_t epoch_ = 0;
    std::vector<std::size_t> fenceIds_; ///< Of the planes that the probes last walked between.
};

/// Trains the teams side by side.
Trained trainTeams(std::span<Team> teams, const Options& options, const Observer& observer,
                   const TrainingPlan& plan = {});

} // namespace fenceline
