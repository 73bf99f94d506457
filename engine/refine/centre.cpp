#include "engine/refine/centre.h"

#include "engine/refine/seat.h"

#include <numeric>

namespace fenceline {
namespace {

/// `target` is where to seat first. Rounds end early once the plane cannot be expected to reach `rival`.
Proposal reseat(Plane plane, Eigen::VectorXd target, double rival, const Region& region,
                const Region::Backdrop& backdrop, const Frame& frame) {
    Seater seater(region.rows(), frame.basis(plane.support), plane.normal);
    const double price = region.price(plane);
    Proposal best{std::move(plane)};
    Eigen::VectorXd previous;
    for (int round = 0, idle = 0; round < 10 && idle < 2; ++round) {
        const Eigen::VectorXd normal = seater.seat(target);
        if (!normal.allFinite() || (round > 0 && normal.isApprox(previous, 1e-9)))
            break;
        previous = normal;
        const Region::Cut cut = region.cut(normal, backdrop);
        const double progress = cut.gain - price - best.profit;
        if (progress > 0) {
            best.plane.normal = normal;
            best.profit = cut.gain - price;
        }
        idle = progress > 0.3 ? 0 : idle + 1;
        if (round > 0 && best.profit + 6 * std::max(progress, 1.0) < rival)
            break;
        // Full steps can swing between two seats for ever.
        target += (progress > 0 ? 1 : 0.4) * (cut.centre - target);
    }
    return best;
}

} // namespace

Proposal centreOnSupport(Plane plane, const Region& region, const Region::Backdrop& backdrop,
                         const Frame& frame) {
    const Region::Cut cut = region.cut(plane.normal, backdrop);
    const Proposal start{plane, cut.gain - region.price(plane)};
    const Proposal moved = reseat(std::move(plane), cut.centre, -infinity, region, backdrop, frame);
    return moved.profit > start.profit ? moved : start;
}

Proposal centre(const Plane& plane, const Region& region, const Region::Backdrop& backdrop,
                const Frame& frame) {
    Proposal best = centreOnSupport(plane, region, backdrop, frame);
    Proposal dense = best;
    if (plane.support.size() < frame.width()) {
        dense.plane.support = frame.columns();
        dense = centreOnSupport(dense.plane, region, backdrop, frame);
    }
    if (dense.profit > best.profit)
        best = dense;
    const double denseGain = dense.profit + region.price(dense.plane);
    const Eigen::VectorXd target = region.cut(dense.plane.normal, backdrop).centre;

    const Eigen::VectorXd weights = frame.weights(dense.plane.normal);
    std::vector<std::size_t> order(frame.width());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return weights[index]; });
    Plane sparse = dense.plane;
    sparse.support.clear();
    double kept = 0;
    for (const std::size_t index : std::span(order).first(order.size() - 1)) {
        sparse.support.insert(std::ranges::upper_bound(sparse.support, frame.columns()[index]),
                              frame.columns()[index]);
        kept += weights[index] * weights[index];
        if (denseGain - region.price(sparse) <= best.profit)
            break;
        if (sparse.support.size() < 2 || kept < 0.75 * weights.squaredNorm() ||
            sparse.support == plane.support)
            continue;
        if (Proposal trial = reseat(sparse, target, best.profit, region, backdrop, frame);
            trial.profit > best.profit)
            best = std::move(trial);
    }
    return best;
}

} // namespace fenceline
