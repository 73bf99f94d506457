#pragma once

#include "engine/judge/shapes/background.h"

namespace fenceline {

/// Whether the points have all of the form's columns.
bool liesIn(const Form& form, const PointSet& points);

/// Rules in an even background, where they are judged together: each is worth the volume that it alone
/// refuses. A copy is cheap enough for a trial.
class FeasibleRegion {
public:
    /// The rows and the points must have the same columns, and outlive it. Nothing drops the pinned sides.
    FeasibleRegion(const PointSet& rows, const PointSet& points, std::span<const HalfSpace> pinned);

    void add(std::vector<ShapeCandidate> rules);
    /// Takes out the rules that meet the test. Returns them.
    std::vector<ShapeCandidate> take(const std::function<bool(const ShapeCandidate&)>& test);
    /// Takes out the least profitable of those rules, for as long as one is at a loss. A range stays, as a
    /// spare that refuses nothing.
    void dropLosers(const std::function<bool(const ShapeCandidate&)>& mayGo);
    /// A curve may have another branch, far beyond the points. The spare ranges that keep it out come back,
    /// and the others on curved columns go.
    void shutOutBranches(const Evidence& evidence);

    /// The change must leave each rule's form and limit.
    void change(const std::function<void(ShapeCandidate&)>& change);

    std::vector<ShapeCandidate> rules() const;
    /// What the rule gains beside all the others, less its price.
    double profit(std::size_t rule) const;
    const PointSet& rows() const { return *rows_; }
    /// At most this many of the points that no rule refuses.
    PointSet inside(std::size_t most) const { return points_->where(refusals_ == 0, most); }
    /// Of the rules and the rows together, in nats. It compares with others in the same background. Any rows
    /// beyond its own are strays.
    double cost(std::size_t allRows) const;

private:
    struct Member {
        ShapeCandidate rule;
        std::shared_ptr<const Mask> refused; ///< Null for a spare.
    };

    void lift(Member& member);

    const PointSet* rows_;
    const PointSet* points_;
    std::vector<Member> members_;
    Eigen::ArrayX<std::int16_t> refusals_;
};

} // namespace fenceline
