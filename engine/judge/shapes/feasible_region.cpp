#include "engine/judge/shapes/feasible_region.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/data/row_list.h"
#include "engine/measure/effort.h"
#include "engine/measure/losers.h"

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
    dropWhileAtLoss(
        members_.size(),
        [&](std::size_t index) {
            return members_[index].refused && mayGo(members_[index].rule) ? profit(index) : 0;
        },
        [this](std::size_t index) { lift(members_[index]); });
    take([](const ShapeCandidate& rule) { return rule.isSpare && rule.kind != Kind::Range; });
}

void FeasibleRegion::shutOutBranches(const Evidence& evidence) {
    Columns curved;
    for (const auto& [rule, refused] : members_)
        curved = isLinear(rule.form) ? curved : united(curved, columnsOf(rule.form));
    const std::vector<ShapeCandidate> spares = take([&](const ShapeCandidate& rule) {
        return rule.isSpare && std::ranges::count(curved, rule.form[0].column) > 0;
    });
    // Each point lies far out in about two columns.
    constexpr double farOut = 3;
    constexpr double nearby = 0.2;
    PointSet far{rows_->columns, std::vector<std::size_t>(effort::pointsFarOut)};
    const auto width = std::ranges::count_if(far.columns, &Eigen::VectorXd::size);
    Random random(0);
    for (const std::size_t column : evidence.columns())
        if (const Extent& extent = evidence.extents()[column]; far.columns[column].size() > 0)
            far.columns[column] = Eigen::VectorXd::NullaryExpr(std::ssize(far.rows), [&] {
                return extent.mean +
                       extent.span() * random.normal() * (random.below(width) < 2 ? farOut : nearby);
            });
    Mask isInside = Mask::Constant(std::ssize(far.rows), true);
    for (const auto& [rule, refused] : members_)
        isInside = isInside && !far.refusedBy(rule.form, rule.limit);
    for (const ShapeCandidate& range : spares)
        if ((isInside &&
             far.refusedBy(range.form,
                           range.limit + nearby * evidence.extents()[range.form[0].column].span()))
                .any()) {
            isInside = isInside && !far.refusedBy(range.form, range.limit);
            add({range});
        }
}

void FeasibleRegion::change(const std::function<void(ShapeCandidate&)>& change) {
    std::ranges::for_each(members_, change, &Member::rule);
}

std::vector<ShapeCandidate> FeasibleRegion::rules() const {
    std::vector<ShapeCandidate> all(members_.size());
    std::ranges::transform(members_, all.begin(), &Member::rule);
    return all;
}

double FeasibleRegion::cost(std::size_t allRows) const {
    double cost = static_cast<double>(allRows) * std::log((refusals_ == 0).count() + 1) +
                  priceOfPicking(allRows - rows_->size(), allRows);
    for (const Member& member : members_)
        cost += member.refused ? member.rule.price : 0;
    return cost;
}

} // namespace fenceline
