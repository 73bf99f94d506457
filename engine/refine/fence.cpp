#include "engine/refine/fence.h"

namespace fenceline {

Fence::Fence(const Cells& surroundings, std::size_t rowCount, std::span<const HalfSpace> fixed)
    : surroundings_(&surroundings), rowCount_(rowCount),
      refusals_(Eigen::ArrayXi::Zero(surroundings.values.rows())) {
    for (const HalfSpace& side : fixed)
        refusals_ += refusedBy(side, surroundings).cast<int>();
}

void Fence::add(Side side) {
    auto refused = std::make_shared<const Mask>(refusedBy({side.form, side.limit}, *surroundings_));
    refusals_ += refused->cast<int>();
    posts_.push_back({std::move(side), std::move(refused)});
}

void Fence::remove(std::size_t index) {
    refusals_ -= posts_[index].refused->cast<int>();
    posts_.erase(posts_.begin() + static_cast<std::ptrdiff_t>(index));
}

void Fence::dropPlanes() {
    for (std::size_t index = posts_.size(); index-- > 0;)
        if (const Form& form = posts_[index].side.form; form.size() > 1 && isLinear(form))
            remove(index);
}

void Fence::removeLast() {
    remove(posts_.size() - 1);
}

Eigen::ArrayXi Fence::refusalsByCurves() const {
    Eigen::ArrayXi counts = Eigen::ArrayXi::Zero(refusals_.size());
    for (const Post& post : posts_)
        if (!isLinear(post.side.form))
            counts += post.refused->cast<int>();
    return counts;
}

double Fence::dropNeedless(std::span<const std::size_t> columns) {
    Eigen::ArrayXi byCurves = refusalsByCurves();
    double saved = 0;
    // Ranges come last, since planes that stand in for a curve may hide how much a range would do without it.
    for (const bool takesRanges : {false, true})
        for (std::size_t index = posts_.size() - 1; index-- > 0;) {
            const auto& [side, refused] = posts_[index];
            if ((side.form.size() == 1 && isLinear(side.form)) != takesRanges ||
                !std::ranges::includes(columns, columnsOf(side.form)))
                continue;
            const auto gainAmong = [&, &refused = *refused](const Mask& isAlone) {
                return static_cast<double>(rowCount_) *
                       std::log1p(static_cast<double>((refused && isAlone).count()) /
                                  static_cast<double>(inside().count() + 1));
            };
            const double now = gainAmong(refusals_ == 1);
            const double withoutCurves =
                isLinear(side.form) ? gainAmong(refusals_ - byCurves == 1) : infinity;
            const double cost = price(side.form.size(), rowCount_) - (takesRanges ? 2.5 : 0);
            // A plane was the best of many tries, so some of what it still cuts off is empty by luck.
            if (now >= (side.isLaw ? 1 : 1.4 * cost) ||
                (now > withoutCurves / 2 && now >= 1 && !side.isSharp))
                continue;
            saved += std::min(cost, withoutCurves);
            if (!isLinear(side.form))
                byCurves -= refused->cast<int>();
            remove(index);
        }
    return saved;
}

std::vector<Side> Fence::sides() const {
    std::vector<Side> all(posts_.size());
    std::ranges::transform(posts_, all.begin(), &Post::side);
    return all;
}

double Fence::gainOver(const Fence& other) const {
    return static_cast<double>(rowCount_) * std::log(static_cast<double>(other.inside().count() + 1) /
                                                     static_cast<double>(inside().count() + 1));
}

} // namespace fenceline
