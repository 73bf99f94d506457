#include "engine/refine/gaps.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/refine/centre.h"

#include <numeric>
#include <set>

namespace fenceline {
namespace {

/// Empty space hides where planes meet, so a start is a blend of the planes that are nearest to a sample.
/// Blends of short planes are short too.
Plane chamfer(const Region& region, const Frame& frame, Random& random) {
    const Eigen::VectorXd sample = region.rays().row(random.below(region.rays().rows()));
    if (random.below(6) == 0)
        return {sample, frame.columns()};
    std::vector<std::pair<double, const Plane*>> nearest;
    for (const Plane& plane : region.planes())
        nearest.emplace_back(plane.normal.dot(sample), &plane);
    std::ranges::stable_sort(nearest, std::greater(), [](const auto& each) { return each.first; });

    const std::size_t most = std::min(frame.width(), nearest.size());
    const std::size_t count = std::min(most, 2 + random.below(random.below(4) == 0 ? most : 2));
    Plane blend{Eigen::VectorXd::Zero(sample.size())};
    std::set<std::size_t> support;
    for (const std::size_t rank : random.choose(count, std::min(count + 1, nearest.size()))) {
        const Plane& plane = *nearest[rank].second;
        blend.normal += std::exp(random.uniform(0, count == 2 ? 3 : 1.5)) * plane.normal.normalized();
        support.insert(plane.support.begin(), plane.support.end());
    }
    blend.support.assign(support.begin(), support.end());
    if (!std::ranges::includes(frame.columns(), blend.support))
        blend.support = frame.columns();
    return blend;
}

} // namespace

std::vector<Plane> searchGaps(const Region& region, const Frame& frame, Random& random) {
    const std::size_t width = std::min<std::size_t>(frame.width(), 12);
    const Region::Backdrop backdrop = region.whole();
    std::vector<Proposal> starts(40 * width);
    for (Proposal& start : starts)
        start.plane = chamfer(region, frame, random);
    parallelFor(starts.size(), [&](std::size_t index) {
        Plane& plane = starts[index].plane;
        plane.normal = tightened(plane.normal, region.rows());
        if (plane.normal.allFinite())
            starts[index].profit = region.gain(plane.normal, backdrop) / region.price(plane) - 1;
    });
    std::ranges::stable_sort(starts, std::greater(), &Proposal::profit);

    // The best starts crowd into the largest gap; one of each sort goes on.
    std::vector<Proposal> chosen;
    for (const Proposal& start : starts) {
        const auto isAlike = [&](const Proposal& other) {
            return other.plane.support == start.plane.support &&
                   other.plane.normal.normalized().dot(start.plane.normal.normalized()) > 0.9;
        };
        if (chosen.size() < 4 * width && start.profit > -1 && std::ranges::none_of(chosen, isAlike))
            chosen.push_back(start);
    }
    parallelFor(chosen.size(), [&](std::size_t index) {
        Proposal& proposal = chosen[index];

        proposal = centreOnSupport(proposal.plane, region, backdrop, frame);
        if (proposal.profit > -0.6 * region.price(proposal.plane))
            proposal = centre(proposal.plane, region, backdrop, frame);
    });
    std::vector<Plane> planes;
    for (const Proposal& proposal : chosen)
        if (proposal.profit > (Region::trialShare - 1) * region.price(proposal.plane))
            planes.push_back(proposal.plane);
    return planes;
}

} // namespace fenceline
