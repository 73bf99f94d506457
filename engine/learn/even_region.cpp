#include "engine/learn/even_region.h"

#include "engine/base/parallel.h"
#include "engine/families/shapes/patterns.h"
#include "engine/judge/shapes/evenness.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

bool isFromHead(const ShapeCandidate& rule) {
    return rule.origin == Origin::Head || rule.origin == Origin::Refinement;
}

} // namespace

EvenRegion::EvenRegion(const Judge& judge, const HeadEdges& edges, bool seeksPatterns,
                       const EvenRegion* rival)
    : judge_(judge), edges_(edges),
      rows_(judge.evidence().sample().completeIn(edges.team->frame().allColumns())), allRows_(rows_.size()) {
    const Evidence& evidence = judge.evidence();
    const Columns& columns = edges.team->frame().columns();
    if (hasPiles(rows_, columns, evidence))
        return;
    std::vector<ShapeCandidate> all = gatherEdges();
    std::vector<std::vector<ShapeCandidate>> patterns;
    together([&] { points_ = rival != nullptr ? rival->points_ : pointsAround(all); },
             [&] { patterns = seeksPatterns ? proposePatterns(*edges.team, evidence) : patterns; });
    FeasibleRegion& region = region_.emplace(judge.regionIn(rows_, points_));
    region.take(isRange);
    region.add(std::move(all));
    // The lines and ranges that a curve replaces go before it can.
    if (!edges.curves.empty())
        region.dropLosers([](const ShapeCandidate& rule) {
            return isRange(rule) || (isFromHead(rule) && isLinear(rule.form));
        });
    region.dropLosers(isFromHead);
    isFilled_ = fillsEvenly(rows_, region.inside(effort::pointsForEvenness), columns, evidence);
    for (std::vector<ShapeCandidate>& pattern :
         isFilled_ ? std::span(patterns) : std::span(patterns).first(0)) {
        FeasibleRegion trial = region;
        trial.add(std::move(pattern));
        trial.dropLosers(isFromHead);
        if (trial.cost(allRows_) < region.cost(allRows_)) {
            region = trial;
            hasPatterns_ = true;
        }
    }
}

std::vector<ShapeCandidate> EvenRegion::gatherEdges() {
    std::vector<ShapeCandidate> all = judge_.rules();
    std::erase_if(all,
                  [this](const ShapeCandidate& rule) { return !isRange(rule) || !liesIn(rule.form, rows_); });
    // In an even region, more of the rows are strays.
    parallelFor(all.size(), [&](std::size_t end) {
        const Edge edge = edgeOf(all[end].form, judge_.evidence(), edges_.fill);
        // Rare strays may lie beyond a sample that has none.
        const double unseen =
            std::isfinite(edge.reach) ? 0 : threshold::tailsPastSample * priceOfChance * edge.gap;
        all[end].limit = std::min(all[end].limit, edge.top + unseen);
        all[end].isSharp = edge.sharpness > -priceOfChance;
    });
    std::ranges::transform(edges_.planes, std::back_inserter(all), &RestedHead::edge);
    all.insert(all.end(), edges_.curves.begin(), edges_.curves.end());
    Mask isKept = Mask::Constant(std::ssize(rows_.rows), true);
    for (const ShapeCandidate& edge : all)
        isKept = isKept && !rows_.refusedBy(edge.form, edge.limit);
    rows_ = rows_.where(isKept);
    return all;
}

PointSet EvenRegion::pointsAround(std::span<const ShapeCandidate> edges) const {
    const Frame& frame = edges_.team->frame();
    std::vector<HalfSpace> sides;
    for (const ShapeCandidate& edge : edges)
        sides.push_back({edge.form, edge.limit});
    const std::size_t count = std::clamp<std::size_t>(effort::aroundPlanesForRow * rows_.size(),
                                                      effort::fewestAroundPlanes, effort::mostAroundPlanes);
    // Curves may leave little of the polytope.
    const auto enough = static_cast<std::size_t>(static_cast<double>(count) / edges_.shareInside / 2);
    PointSet points =
        surroundings(frame, rows_, sides, effort::volumeAroundPlanes,
                     std::clamp(enough, count, std::max(count, pointsForCurves(frame.width()))));
    if (!edges_.curves.empty())
        edges_.team->units().roundCells(points);
    return points;
}

FeasibleRegion EvenRegion::withoutIdleRanges() const {
    FeasibleRegion region = region_.value();
    region.dropLosers(isRange);
    return region;
}

FeasibleRegion EvenRegion::finished() const {
    FeasibleRegion region = withoutIdleRanges();
    region.change([this](ShapeCandidate& rule) {
        for (const RestedHead& plane : edges_.planes)
            if (plane.isBlunt && plane.edge.id == rule.id) {
                rule.kind = Kind::Envelope;
                rule.isSharp = false;
            }
    });
    if (!edges_.curves.empty())
        region.shutOutBranches(judge_.evidence());
    return region;
}

} // namespace fenceline
