#include "engine/refine/choose.h"

#include "engine/base/parallel.h"
#include "engine/refine/centre.h"
#include "engine/refine/heights.h"

namespace fenceline {
namespace {

/// Drops the least profitable plane while it is at a loss. A plane's profit only rises as others go.
void dropLosers(Region& region, const std::function<double(std::size_t)>& profit) {
    std::vector<double> profits(region.planes().size(), infinity);
    parallelFor(profits.size(), [&](std::size_t index) {
        if (!region.planes()[index].isRange())
            profits[index] = profit(index);
    });
    for (auto worst = std::ranges::min_element(profits); *worst < 0;
         worst = std::ranges::min_element(profits)) {
        const std::size_t index = worst - profits.begin();
        if (const double now = profit(index); now > *worst + 1e-9) {
            *worst = now;
        } else {
            region.remove(index);
            profits.erase(worst);
        }
    }
}

double profitOf(const Plane& plane, const Region& region, const Region::Backdrop& backdrop) {
    return region.gain(plane.normal, backdrop) - region.price(plane);
}

} // namespace

std::size_t admit(std::vector<Plane> candidates, Region& region, Random& random) {
    const std::size_t most = 40 + 8 * region.rows().cols();
    std::size_t added = 0;
    while (!candidates.empty() && region.planes().size() < most) {
        const Region::Backdrop backdrop = region.whole();
        std::vector<double> profits(candidates.size());
        parallelFor(profits.size(), [&](std::size_t index) {
            profits[index] = region.gain(candidates[index].normal, backdrop) -
                             Region::trialShare * region.price(candidates[index]);
        });
        const std::size_t best = std::ranges::max_element(profits) - profits.begin();
        if (!(profits[best] > 0))
            break;
        region.add(candidates[best]);
        ++added;
        if (region.needsResampling())
            region.resample(random);
        std::vector<Plane> hopeful;
        for (std::size_t index = 0; index < candidates.size(); ++index)
            if (index != best && profits[index] > -region.price(candidates[index]) / 4)
                hopeful.push_back(std::move(candidates[index]));
        candidates = std::move(hopeful);
    }
    return added;
}

void polish(Region& region, const Frame& frame) {
    // All move at once against the old region, so each move is checked again against the new one.
    std::vector<Proposal> proposals(region.planes().size());
    parallelFor(proposals.size(), [&](std::size_t index) {
        if (!region.planes()[index].isRange())
            proposals[index] = centre(region.planes()[index], region, region.without(index), frame);
    });
    for (std::size_t index = 0; index < proposals.size(); ++index) {
        const Plane& moved = proposals[index].plane;
        if (moved.support.empty() || (moved.normal == region.planes()[index].normal &&
                                      moved.support == region.planes()[index].support))
            continue;
        const Region::Backdrop backdrop = region.without(index);
        if (profitOf(moved, region, backdrop) > profitOf(region.planes()[index], region, backdrop))
            region.replace(index, moved);
    }
    dropLosers(region, [&](std::size_t index) {
        return profitOf(region.planes()[index], region, region.without(index));
    });
}

void dropThinEdges(Region& region) {
    const Eigen::MatrixXd& rows = region.rows();
    dropLosers(region, [&](std::size_t index) {
        // Compares the rows just under the face with the room that they take.
        const Plane& plane = region.planes()[index];
        const double gain = region.gain(plane.normal, region.without(index));
        const double found = std::min(std::clamp(gain / 4, 8.0, 100.0), static_cast<double>(rows.rows()) / 5);
        const double share =
            (found + static_cast<double>(plane.support.size())) / static_cast<double>(rows.rows());
        const double floor = std::max(quantile(heightsOf(rows, plane.normal), 1 - share), 1e-3);
        const double density = std::min(1.0, (found + 1.2 * std::sqrt(found)) /
                                                 region.gain(plane.normal / floor, region.whole()));
        // Rows that thin out toward the face would have thinned further beyond it.
        return std::pow(density, 3) * gain - region.price(plane);
    });
}

} // namespace fenceline
