#include "engine/study/network_score.h"

#include "engine/geometry/likeness.h"
#include "engine/measure/exact.h"

namespace fenceline {

std::vector<Constraint> regionOf(std::span<const Line> lines) {
    std::vector<Constraint> region;
    for (const Line& line : lines)
        if (!line.isFading)
            region.push_back(line.constraint);
    return region;
}

std::vector<Constraint> networkRegion(const Result& result) {
    return regionOf(result.network.lines);
}

NetworkScore scoreNetwork(std::span<const Constraint> network, std::vector<Constraint> reference,
                          const Points& points) {
    NetworkScore score{violators(network, points).size()};
    std::erase_if(reference, [](const Constraint& each) { return each.isEquality() && isLinear(each.form); });
    if (points.width() > mostSampledColumns || reference.empty() ||
        std::ranges::any_of(reference, &Constraint::isEquality))
        return score;
    // The samples walk along lines between rows, so it takes several rows for each direction.
    const Points whole = points.complete();
    const Points starts = whole.thinned(1000);
    if (starts.rows() < violators(reference, starts).size() + 5 * points.width())
        return score;
    score.overlap = overlapWith([&](std::span<const double> point) { return holdAt(reference, point); },
                                [&](std::span<const double> point) { return holdAt(network, point); }, whole);
    return score;
}

} // namespace fenceline
