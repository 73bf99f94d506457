#include "engine/learn/choose.h"

#include "engine/base/parallel.h"
#include "engine/families/shapes/curves.h"
#include "engine/families/shapes/cuts.h"
#include "engine/families/shapes/envelopes.h"
#include "engine/families/shapes/equalities.h"
#include "engine/families/shapes/patterns.h"
#include "engine/families/shapes/products.h"
#include "engine/families/shapes/sums.h"
#include "engine/judge/shapes/evenness.h"
#include "engine/learn/law_choice.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

constexpr std::size_t mostHeads = 128;

bool has(const Columns& columns, std::size_t column) {
    return std::ranges::count(columns, column) > 0;
}

std::vector<HalfSpace> sidesWithin(const Frame& frame, std::span<const ShapeCandidate> rules) {
    std::vector<HalfSpace> sides;
    for (const ShapeCandidate& rule : rules)
        if (std::ranges::all_of(columnsOf(rule.form), std::bind_front(has, frame.allColumns())))
            sides.push_back({rule.form, rule.limit});
    return sides;
}

} // namespace

Choice::Choice(Evidence evidence, const Options& options, const Guidance& guidance, const LawChoice* laws)
    : options_(options), guidance_(guidance), judge_(std::move(evidence), guidance.pinned),
      relations_(judge_.evidence()) {
    equalities_ = proposeEqualities(judge_.evidence(), relations_);
    std::erase_if(equalities_, [&, &rows = judge_.evidence()](const ShapeCandidate& each) {
        const Eigen::ArrayXd misses = rows.sample().knownHeights(each.form).array() - each.limit;
        return laws != nullptr && misses.size() > 0 &&
               laws->lengthens(rows.points().toTable(each.form),
                               (misses.abs() > each.allowance).cast<double>().mean());
    });
    if (options.allows(Primitive::Product) || options.allows(Primitive::Square))
        std::ranges::move(proposeProducts(judge_.evidence(), relations_, options),
                          std::back_inserter(equalities_));
    judge_.admitEqualities(equalities_);
}

Choice::Choice(Evidence evidence, const Options& options, const Choice& whole)
    : options_(options), guidance_(whole.guidance_), judge_(std::move(evidence), guidance_.pinned),
      relations_(judge_.evidence()), seeksPatterns_(whole.hasPatterns_) {
    judge_.admitEqualities(whole.equalities_);
    judge_.leaveOut(whole.judge_.computed());
}

std::vector<Team> Choice::teams() const {
    const Evidence& evidence = judge_.evidence();
    Columns free = judge_.freeColumns();
    std::erase_if(free, [&](std::size_t column) {
        return !(deviationOf(evidence.sample().knownHeights({{column, 1}})) > 0);
    });
    std::vector<Team> teams;
    std::size_t heads = 0;
    const std::vector<Columns> groups = relations_.groups(free, evidence);
    std::size_t grouped = 0;
    for (const Columns& group : groups)
        grouped += group.size();
    for (const Columns& group : groups) {
        // The ranges of the columns that follow from these bound the region too.
        Columns all = group;
        for (std::size_t index = judge_.dependents().size(); index-- > 0;)
            if (const Dependent* each = &judge_.dependents()[index];
                isLinear(each->form) && each->form.size() > 1 &&
                std::ranges::all_of(each->form, [&](const Term& term) {
                    return term.column == each->column || has(all, term.column);
                }))
                all.push_back(each->column);
        const PointSet rows = evidence.sample().completeIn(all);
        auto frame =
            std::make_shared<const Frame>(rows, group, Columns(all.begin() + std::ssize(group), all.end()));
        if (!frame->isSolid())
            continue;
        std::vector<Line> ranges;
        for (const std::size_t column : all)
            if (const Extent& extent = evidence.extents()[column]; frame->deviation(column) > 0)
                ranges.push_back({mostNetworks + column, {{{column, 1}}, extent.min, extent.max}});
        const std::size_t count = group.size() * std::min(options_.heads * grouped, mostHeads) / grouped;
        teams.emplace_back(evidence.points(), rows, std::move(frame), ranges, options_, heads, count);
        heads += count;
    }
    return teams;
}

void Choice::finish(std::span<const Team> teams, Reporter& reporter) {
    const Evidence& evidence = judge_.evidence();
    // Wrong labels blur an edge, and the rows alone would misplace it.
    chooseCuts(teams, true);
    auto [planes, uneven] = chooseEdges(teams, reporter);
    reporter.show(Stage::Choosing, judge_.rules());

    // Where rows fill a region evenly, its edges are all that there is to find.
    isEven_ = uneven.empty();
    if (!isEven_) {
        // Short laws come first, so that a longer one must add something to them.
        std::array<std::vector<ShapeCandidate>, 2> sums;
        for (ShapeCandidate& sum : proposeSums(evidence, relations_))
            sums[sum.form.size() > 2 ? 1 : 0].push_back(std::move(sum));
        std::ranges::for_each(sums, std::bind_front(&Judge::admit, &judge_));
        const auto envelopes =
            std::stable_partition(planes.begin(), planes.end(), std::mem_fn(&ShapeCandidate::isSharp));
        std::vector<ShapeCandidate> tendencies =
            proposeEnvelopes(evidence, relations_, evidence.isCoarse() ? Columns() : uneven);
        tendencies.insert(tendencies.end(), envelopes, planes.end());
        planes.erase(envelopes, planes.end());
        judge_.admit(std::move(planes));
        judge_.admit(std::move(tendencies));
        reporter.show(Stage::Rules, judge_.rules());
    }
    for (const Team& team : options_.primitives != 0 ? teams : teams.first(0))
        chooseCurves(team, reporter);
    chooseCuts(teams, false);
    judge_.close();
}

void Choice::chooseCuts(std::span<const Team> teams, bool areNoisy) {
    judge_.admitCuts(guidance_.infeasible, [&](const InfeasibleRows& infeasible) {
        std::vector<ShapeCandidate> cuts;
        for (const Team& team : teams)
            if (const auto cut =
                    (areNoisy ? proposeNoisyCut : proposeCut)(infeasible, team.frame(), judge_.evidence()))
                cuts.push_back(*cut);
        return cuts;
    });
}

std::pair<std::vector<ShapeCandidate>, Columns> Choice::chooseEdges(std::span<const Team> teams,
                                                                    Reporter& reporter) {
    const Evidence& evidence = judge_.evidence();
    std::vector<std::vector<RestedHead>> planes(teams.size());
    std::vector<Line> rested;
    std::vector<ShapeCandidate> snapped;
    std::vector<Fill> fills(teams.size());
    std::ranges::transform(teams, fills.begin(),
                           [&](const Team& team) { return fillIfEven(team, evidence); });
    for (std::size_t index = 0; index < teams.size(); ++index)
        for (const RestedHead& plane : planes[index] = proposePlanes(teams[index], evidence, fills[index])) {
            if (reporter.isWatched())
                rested.push_back(reporter.lineOf(plane.side, plane.edge.id));
            snapped.push_back(plane.edge);
        }
    if (!snapped.empty()) {
        for (const Finding& range : reporter.findingsOf(judge_.rules()))
            rested.push_back({range.id, range.constraint});
        reporter.show(Stage::Resting, std::move(rested));
        snapped.insert(snapped.end(), judge_.rules().begin(), judge_.rules().end());
        reporter.show(Stage::Snapping, snapped);
    }

    std::vector<ShapeCandidate> left;
    Columns uneven = judge_.freeColumns();
    std::erase_if(uneven, [this](std::size_t column) { return !has(relations_.columns(), column); });
    for (std::size_t index = 0; index < teams.size(); ++index) {
        // On a coarse grid, a plane may cut off volume but no point that could occur.
        if (evidence.isCoarse())
            std::ranges::transform(planes[index], std::back_inserter(left), &RestedHead::edge);
        else if (chooseIfEven(teams[index], planes[index], fills[index]))
            std::erase_if(uneven, std::bind_front(has, teams[index].frame().columns()));
        else
            std::ranges::copy(proposeUnevenPlanes(teams[index], planes[index], evidence),
                              std::back_inserter(left));
    }
    return {left, uneven};
}

bool Choice::chooseIfEven(const Team& team, std::span<const RestedHead> planes, Fill fill) {
    const Evidence& evidence = judge_.evidence();
    const Frame& frame = team.frame();
    PointSet rows = evidence.sample().completeIn(frame.allColumns());
    if (hasPiles(rows, frame.columns(), evidence))
        return false;
    // If they do, more of them are strays.
    std::vector<ShapeCandidate> edges = judge_.rules();
    std::erase_if(edges, [&](const ShapeCandidate& rule) {
        return rule.kind != Kind::Range || !has(frame.allColumns(), rule.form[0].column);
    });
    parallelFor(edges.size(), [&](std::size_t end) {
        const Edge edge = edgeOf(edges[end].form, evidence, fill);
        // Rare strays may lie beyond a sample that has none.
        const double unseen =
            std::isfinite(edge.reach) ? 0 : threshold::tailsPastSample * priceOfChance * edge.gap;
        edges[end].limit = std::min(edges[end].limit, edge.top + unseen);
        edges[end].isSharp = edge.sharpness > -priceOfChance;
    });
    std::ranges::transform(planes, std::back_inserter(edges), &RestedHead::edge);
    Mask isKept = Mask::Constant(std::ssize(rows.rows), true);
    for (const ShapeCandidate& edge : edges)
        isKept = isKept && !rows.refusedBy(edge.form, edge.limit);
    rows = rows.where(isKept);

    PointSet points;
    std::vector<std::vector<ShapeCandidate>> patterns;
    together(
        [&] {
            points =
                surroundings(frame, rows, sidesWithin(frame, edges), effort::volumeAroundPlanes,
                             std::clamp<std::size_t>(effort::aroundPlanesForRow * rows.size(),
                                                     effort::fewestAroundPlanes, effort::mostAroundPlanes));
        },
        [&] { patterns = seeksPatterns_ ? proposePatterns(team, evidence) : patterns; });
    const auto isFromHead = [](const ShapeCandidate& rule) {
        return rule.origin == Origin::Head || rule.origin == Origin::Refinement;
    };
    FeasibleRegion region = judge_.regionIn(rows, points);
    region.take(isRange);
    region.add(std::move(edges));
    region.dropLosers(isFromHead);
    if (!fillsEvenly(rows, region.inside(effort::pointsForEvenness), frame.columns(), evidence))
        return false;

    for (std::vector<ShapeCandidate>& pattern : patterns) {
        FeasibleRegion trial = region;
        trial.add(std::move(pattern));
        trial.dropLosers(isFromHead);
        if (trial.cost() < region.cost()) {
            region = trial;
            hasPatterns_ = true;
        }
    }
    region.dropLosers(isRange);
    region.change([&](ShapeCandidate& rule) {
        for (const RestedHead& plane : planes)
            if (plane.isBlunt && plane.edge.id == rule.id) {
                rule.kind = Kind::Envelope;
                rule.isSharp = false;
            }
    });
    judge_.adopt(region, fill);
    return true;
}

PointSet Choice::surroundingsOf(const Frame& frame, const PointSet& rows, std::size_t count) const {
    PointSet points =
        surroundings(frame, rows, sidesWithin(frame, judge_.rules()), effort::volumeAroundCurves, count);
    // A curve earns nothing for what lies between the values that a cell can have.
    for (const std::size_t column : frame.columns())
        if (const double grain = judge_.evidence().grain(column);
            threshold::stepsThatShow * grain > frame.deviation(column))
            points.columns[column] = (points.columns[column] / grain).array().round() * grain;
    return points;
}

void Choice::chooseCurves(const Team& team, Reporter& reporter) {
    const Evidence& evidence = judge_.evidence();
    const Frame& frame = team.frame();
    const PointSet rows = evidence.sample().completeIn(frame.allColumns());
    const PointSet points = surroundingsOf(frame, rows, pointsForCurves(frame.width()));
    FeasibleRegion region = judge_.regionIn(rows, points);
    // A curve can thread between the few values of a column, and refuse nothing that could occur.
    if (addCurves(region, {evidence, evidence.continuous(frame.columns()), options_},
                  [&](const FeasibleRegion& now) {
                      std::vector<ShapeCandidate> rules = now.rules();
                      std::erase_if(rules, [](const ShapeCandidate& rule) { return rule.isSpare; });
                      reporter.show(Stage::Curves, rules);
                  }))
        judge_.adopt(region, Fill::Even);
}

bool Choice::wantsCurves(const Team& team) const {
    const Evidence& evidence = judge_.evidence();
    CurveTask task{evidence, evidence.continuous(team.frame().columns()), options_};
    findOption("primitives").parse(task.options, "square,product");
    const PointSet rows =
        evidence.sample().completeIn(team.frame().allColumns()).first(effort::rowsToOfferCurves);
    const PointSet points = surroundingsOf(team.frame(), rows, effort::pointsToOfferCurves);
    return wantsCurve(judge_.regionIn(rows, points), task);
}

} // namespace fenceline
