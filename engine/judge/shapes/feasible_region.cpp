#include "engine/judge/shapes/feasible_region.h"

#include "engine/base/parallel.h"
#include "engine/measure/thresholds.h"

namespace fenceline {

bool liesIn(const Form& form, const PointSet& points) {
    return std::ranges::all_of(columnsOf(form),
                               [&](std::size_t column) { return points.columns[column].size() > 0; });
}

FeasibleRegion::FeasibleRegion(const PointSet& rows, const PointSet& points,
                               std::span<const HalfSpace> pinned)
    : rows_(&rows), points_(&points), refusals_(Eigen::ArrayX<std::int16_t>::Zero(std::ssize(points.rows))) {
    for (const HalfSpace& side : pinned)
        if (liesIn(side.form, points))
            refusals_ += points.refusedBy(side.form, side.limit).cast<std::int16_t>();
}

void FeasibleRegion::add(std::vector<ShapeCandidate> rules) {
    std::vector<Member> added(rules.size());
    parallelFor(added.size(), [&](std::size_t index) {
        ShapeCandidate& rule = rules[index];
        rule.isSpare = false;
        added[index] = {rule, std::make_shared<const Mask>(points_->refusedBy(rule.form, rule.limit))};
    });
    for (Member& member : added) {
        refusals_ += member.refused->cast<std::int16_t>();
        members_.push_back(std::move(member));
    }
}

void FeasibleRegion::lift(Member& member) {
    if (member.refused)
        refusals_ -= member.refused->cast<std::int16_t>();
    member.refused.reset();
    member.rule.isSpare = true;
}

std::vector<ShapeCandidate> FeasibleRegion::take(const std::function<bool(const ShapeCandidate&)>& test) {
    std::vector<ShapeCandidate> taken;
    std::vector<Member> left;
    for (Member& member : members_)
        if (test(member.rule)) {
            taken.push_back(member.rule);
            lift(member);
        } else {
            left.push_back(std::move(member));
        }
    members_ = std::move(left);
    return taken;
}

double FeasibleRegion::profit(std::size_t rule) const {
    const auto& [own, refused] = members_[rule];
    return gainOf(own, rows_->heights(own.form), points_->heights(own.form),
                  refusals_ == refused->cast<std::int16_t>()) -
           own.price;
}

void FeasibleRegion::dropLosers(const std::function<bool(const ShapeCandidate&)>& mayGo) {
    // A rule's profit only rises as others go, so one that is at no loss need not be asked again.
    std::vector<double> profits(members_.size(), infinity);
    parallelFor(profits.size(), [&](std::size_t index) {
        if (members_[index].refused && mayGo(members_[index].rule))
            profits[index] = profit(index);
    });
    for (auto worst = std::ranges::min_element(profits); worst != profits.end() && *worst < 0;
         worst = std::ranges::min_element(profits)) {
        const std::size_t index = worst - profits.begin();
        if (const double now = profit(index); now > *worst + threshold::sameNats) {
            *worst = now;
            continue;
        }
        lift(members_[index]);
        *worst = infinity;
    }
    take([](const ShapeCandidate& rule) { return rule.isSpare && rule.kind != Kind::Range; });
}

void FeasibleRegion::change(const std::function<void(ShapeCandidate&)>& change) {
    std::ranges::for_each(members_, change, &Member::rule);
}

std::vector<ShapeCandidate> FeasibleRegion::rules() const {
    std::vector<ShapeCandidate> all(members_.size());
    std::ranges::transform(members_, all.begin(), &Member::rule);
    return all;
}

double FeasibleRegion::cost() const {
    double cost = static_cast<double>(rows_->size()) * std::log((refusals_ == 0).count() + 1);
    for (const Member& member : members_)
        cost += member.refused ? member.rule.price : 0;
    return cost;
}

} // namespace fenceline
