#include "engine/judge/shapes/room.h"

#include "engine/base/parallel.h"

namespace fenceline {

bool liesIn(const Form& form, const PointSet& points) {
    return std::ranges::all_of(columnsOf(form),
                               [&](std::size_t column) { return points.columns[column].size() > 0; });
}

Room::Room(const PointSet& rows, const PointSet& points, std::span<const HalfSpace> pinned)
    : rows_(&rows), points_(&points), refusals_(Eigen::ArrayX<std::int16_t>::Zero(std::ssize(points.rows))) {
    for (const HalfSpace& side : pinned)
        if (liesIn(side.form, points))
            refusals_ += points.refusedBy(side.form, side.limit).cast<std::int16_t>();
}

void Room::add(std::vector<Rule> rules) {
    std::vector<Post> added(rules.size());
    parallelFor(added.size(), [&](std::size_t index) {
        Rule& rule = rules[index];
        rule.isSpare = false;
        added[index] = {rule, std::make_shared<const Mask>(points_->refusedBy(rule.form, rule.limit))};
    });
    for (Post& post : added) {
        refusals_ += post.refused->cast<std::int16_t>();
        posts_.push_back(std::move(post));
    }
}

void Room::lift(Post& post) {
    if (post.refused)
        refusals_ -= post.refused->cast<std::int16_t>();
    post.refused.reset();
    post.rule.isSpare = true;
}

std::vector<Rule> Room::take(const std::function<bool(const Rule&)>& test) {
    std::vector<Rule> taken;
    std::vector<Post> left;
    for (Post& post : posts_)
        if (test(post.rule)) {
            taken.push_back(post.rule);
            lift(post);
        } else {
            left.push_back(std::move(post));
        }
    posts_ = std::move(left);
    return taken;
}

double Room::profit(std::size_t rule) const {
    const auto& [own, refused] = posts_[rule];
    return gainOf(own, rows_->heights(own.form), points_->heights(own.form),
                  refusals_ == refused->cast<std::int16_t>()) -
           own.price;
}

void Room::dropLosers(const std::function<bool(const Rule&)>& mayGo) {
    // A rule's profit only rises as others go, so one that is at no loss need not be asked again.
    std::vector<double> profits(posts_.size(), infinity);
    parallelFor(profits.size(), [&](std::size_t index) {
        if (posts_[index].refused && mayGo(posts_[index].rule))
            profits[index] = profit(index);
    });
    for (auto worst = std::ranges::min_element(profits); worst != profits.end() && *worst < 0;
         worst = std::ranges::min_element(profits)) {
        const std::size_t index = worst - profits.begin();
        if (const double now = profit(index); now > *worst + 1e-9) {
            *worst = now;
            continue;
        }
        lift(posts_[index]);
        *worst = infinity;
    }
    take([](const Rule& rule) { return rule.isSpare && rule.kind != Kind::Range; });
}

void Room::change(const std::function<void(Rule&)>& change) {
    std::ranges::for_each(posts_, change, &Post::rule);
}

std::vector<Rule> Room::rules() const {
    std::vector<Rule> all(posts_.size());
    std::ranges::transform(posts_, all.begin(), &Post::rule);
    return all;
}

double Room::cost() const {
    double cost = static_cast<double>(rows_->size()) * std::log((refusals_ == 0).count() + 1);
    for (const Post& post : posts_)
        cost += post.refused ? post.rule.price : 0;
    return cost;
}

} // namespace fenceline
