#pragma once

#include "engine/base/random.h"
#include "engine/eql/head.h"
#include "engine/eql/survey.h"
#include "engine/eql/training_plan.h"
#include "engine/eql/units.h"

namespace fenceline {

/// Heads that train together on some columns, so that each takes an edge of its own.
///
/// Probes wander through the region that the heads and the columns' ranges enclose. A head is drawn in by the
/// probes that are nearest to it, and held back by the rows. Heads start straight, and gain units
/// where the rows show a bend.
class Team {
public:
    static constexpr std::size_t epochsPerReview = 20;

    /// The rows must have all of the frame's cells. The ranges are those of its columns, with their ids.
    /// Without units, its heads stay straight.
    Team(const Points& points, const PointSet& rows, std::shared_ptr<const Frame> frame,
         std::vector<Line> ranges, std::optional<Units> units, const Options& options, std::size_t firstId,
         std::size_t headCount);

    /// Puts the first head on this line, if that has the centre inside.
    void startFrom(const HalfSpace& side);
    /// Takes up the heads of an earlier run, if they were on the same columns.
    void goOnFrom(const Snapshot& snapshot);
    /// Trains all heads for one epoch. The age counts them from 1: see trainEpochs(). Throws Error if one
    /// diverges.
    void step(std::size_t age, const Tuning& given);

    const Frame& frame() const { return plain_->frame(); }
    const std::vector<Head>& heads() const { return heads_; }
    std::size_t firstId() const { return firstId_; }
    std::size_t idOf(const Head& head) const { return firstId_ + (&head - heads_.data()); }
    /// Whether a head that is awake has gained units.
    bool isBent() const;
    /// A run is so much longer if its lines have ended on a bend.
    std::size_t addedEpochs() const { return addedEpochs_; }
    /// As it was when its first head gained units.
    Team straightened() const;
    /// Those of a team that is bent.
    const Units& units() const { return units_.value(); }
    Surveyor surveyor() const { return surveyor_.value(); }
    /// The region: the heads that are awake, and the ranges that they need.
    std::vector<Line> lines() const;
    /// Adds each head's network, and what pulls on it, and the probes.
    void describe(Snapshot& snapshot) const;

private:
    /// What a head knows of when it last gained units.
    struct Bending {
        std::size_t start = 0; ///< The run's age then.
        /// The heads whose lines stood in for its curve. They hold their places until it gets there, but must
        /// not hide from it where to bend.
        std::vector<std::size_t> tangents;
    };

    // The phases of a run, as shares of its epochs.
    static constexpr double lastPeel = 1.0 / 3;
    static constexpr double firstReturn = 0.5;
    static constexpr double lastStart = 0.75;
    static constexpr double betweenBends = 0.125;

    /// A head gets this long to find an edge.
    static constexpr std::size_t grace = 2 * epochsPerReview;

    /// The share of its time that a head has had, which for one that has bent begins anew.
    double doneBy(const Head& head, std::size_t age) const;
    /// The id of the head or range whose edge is nearest to each place, as seen from the centre.
    std::vector<std::size_t> ownersOf(const PointSet& places) const;
    void describeProbes(Snapshot& snapshot) const;
    /// Returns what they add up to for each of the awake heads.
    std::vector<Head::Territory> walkProbes(const Eigen::MatrixXf& planes);
    void review(std::size_t age, double done);
    std::vector<Head*> awake();
    /// Those of the awake heads that are straight, then those of the ranges.
    Eigen::MatrixXf normals();
    void peel();
    /// Leaves out only these rows, and the strays of the heads.
    void markStrays(Mask isAny);
    void leaveOutOnly(Mask rows);
    /// In nats, if it alone gains this much.
    double profitOf(const Head& head, double gain) const;
    void retireIdle();
    void restartIdle();
    /// Turns a direction toward one in which the rows end abruptly.
    Eigen::VectorXd towardCliff(Eigen::VectorXd way) const;
    /// A direction across the corner that this probe lies toward. The blend has the logarithm of a weight for
    /// each plane there.
    static Eigen::VectorXd acrossCorner(const Eigen::VectorXf& probe, std::span<const double> blend,
                                        const Eigen::MatrixXf& planes);

    // In team_bending.cpp.
    /// With about so many probes inside, and gains as for so many rows.
    Survey surveyOf(std::vector<Survey::Side> sides, std::size_t inside, std::size_t rows);
    /// The survey of these heads as one of them sees it.
    Survey seenBy(const Head& head, Survey survey, std::span<Head* const> heads) const;
    void surveyFaces();
    std::vector<Head::Territory> surveyedTerritories();
    void retireIdleAmongCurves();
    /// Starts it anew on this side. Returns false if the layer is null or cannot say that.
    bool moveTo(Head& head, std::shared_ptr<SymbolicLayer> layer, const HalfSpace& side);
    /// Gives units to the heads whose rows show a bend, as of this age.
    void bendHeads(std::size_t age);
    void retireYoungHeads();
    /// Marks the rows that lie far beyond the others along a form.
    void markStraysAlong(const Form& form);
    /// Lines must have found all of their edges first, or a curve would pay for taking the place of one that
    /// is missing. So this comes at the end of a run, and winds it back.
    void startBending();
    /// The last curve has gone at this age, so it goes back to its lines, and to the end of its run.
    void giveUpBending(std::size_t age);

    std::shared_ptr<SymbolicLayer> plain_;
    std::size_t rowCount_; ///< It trains on the first of them.
    Mask isLeftOut_;       ///< Of those, the ones that may be strays.
    Mask isStray_;         ///< The ones that held a curve out, which the head cannot show until it has bent.
    Mask isLonely_;        ///< The ones that are left out until the heads have had their say.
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

    std::optional<Units> units_;
    std::size_t addedEpochs_ = 0;
    std::shared_ptr<const Team> straight_;
    double nextBend_ = 0;           ///< The share of the run after which units are tried again.
    std::vector<Bending> bendings_; ///< For each head.
    std::optional<Surveyor> surveyor_;
    std::vector<Head::Territory> faces_; ///< For each head, its share and the centre of its face.
    PointSet inside_;                    ///< Probes of the last survey.
};

/// Trains the teams side by side.
Trained trainTeams(std::span<Team> teams, const Options& options, const Observer& observer,
                   const TrainingPlan& plan = {});

} // namespace fenceline
