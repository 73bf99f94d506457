#include "engine/judge/selection.h"

#include "engine/base/parallel.h"
#include "engine/base/stop.h"

#include <map>
#include <queue>

namespace fenceline {
namespace {

/// Gains are counted on a few thousand points, so a smaller fall is noise, and no reason to ask the others
/// again.
constexpr double unchangedShare = 0.98;

void selectAmong(std::span<const std::size_t> places, std::span<const Candidate> candidates,
                 const Background& background) {
    const auto meritOf = [&](std::size_t place) {
        return background.gainOf(place) / candidates[place].price;
    };
    std::vector<double> merits(places.size());
    stopIfAsked();
    if (places.size() == 1) // It may then run loops of its own on all threads.
        merits[0] = meritOf(places[0]);
    else
        parallelFor(places.size(), [&](std::size_t index) { merits[index] = meritOf(places[index]); });
    std::priority_queue<std::pair<double, std::ptrdiff_t>> queue;
    for (std::size_t index = 0; index < places.size(); ++index)
        if (merits[index] > 1)
            queue.emplace(merits[index], -static_cast<std::ptrdiff_t>(places[index]));
    // A merit only falls as others are taken, so just the best need be asked again.
    for (bool isFresh = true; !queue.empty(); isFresh = false) {
        stopIfAsked();
        const auto [before, place] = queue.top();
        queue.pop();
        const double now = isFresh ? before : meritOf(-place);
        if (now > 1 && now >= unchangedShare * before)
            background.take(-place);
        else if (now > 1)
            queue.emplace(now, place);
    }
}

} // namespace

void select(std::span<const Candidate> candidates, const Background& background) {
    std::map<std::size_t, std::vector<std::size_t>> tiers;
    for (std::size_t place = 0; place < candidates.size(); ++place)
        tiers[candidates[place].tier].push_back(place);
    for (const auto& [tier, places] : tiers)
        selectAmong(places, candidates, background);
}

} // namespace fenceline
