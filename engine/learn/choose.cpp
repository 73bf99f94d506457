#include "engine/learn/choose.h"

#include "engine/base/parallel.h"
#include "engine/data/row_list.h"
#include "engine/families/shapes/cuts.h"
#include "engine/families/shapes/envelopes.h"
#include "engine/families/shapes/equalities.h"
#include "engine/families/shapes/products.h"
#include "engine/families/shapes/sums.h"
#include "engine/judge/shapes/evenness.h"
#include "engine/judge/shapes/redundancy.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/learn/law_choice.h"
#include "engine/measure/effort.h"
#include "engine/measure/interval.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

constexpr std::size_t mostHeads = 128;

bool has(const Columns& columns, std::size_t column) {
    return std::ranges::count(columns, column) > 0;
}

HeadEdges planesOf(const Team& team, const Evidence& evidence) {
    const Fill fill = fillIfEven(team, evidence);
    return {&team, fill, proposePlanes(team, evidence, fill)};
}

/// Nothing where no head should bend.
std::optional<Units> unitsOn(const PointSet& rows, const Columns& group, const Evidence& evidence,
                             const Options& options) {
    if (options.primitiveBits() == 0 || group.size() > effort::mostSquaredColumns || evidence.isCoarse())
        return std::nullopt;
    const Columns continuous = evidence.continuous(group);
    std::vector<Units::Column> columns;
    for (const std::size_t column : unitedAll(std::array{group})) {
        const Eigen::VectorXd& cells = rows.columns[column];
        columns.push_back({column, extentOf(std::span(cells.data(), cells.size())), evidence.grain(column),
                           has(continuous, column)});
    }
    // Piles make cliffs all over a table of records, and curves that follow those are seldom laws.
    // Nor are those that follow the path of wandering columns.
    if (continuous.size() < 2 || (options.primitives == Options::autoPrimitives &&
                                  (evidence.hasMovingColumn(group) || hasPiles(rows, group, evidence))))
        return std::nullopt;
    return Units(std::move(columns), options);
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
    // Unasked, these are left to the formulas among the laws.
    if (options.primitives != Options::autoPrimitives &&
        (options.allows(Primitive::Product) || options.allows(Primitive::Square)))
        std::ranges::move(proposeProducts(judge_.evidence(), relations_, options),
                          std::back_inserter(equalities_));
    judge_.admitEqualities(equalities_);
}

Choice::Choice(Evidence evidence, const Options& options, const Choice& whole)
    : options_(options), guidance_(whole.guidance_), judge_(std::move(evidence), guidance_.pinned),
      relations_(judge_.evidence()), curves_(whole.curves_), seeksPatterns_(whole.hasPatterns_) {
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
        std::optional<Units> units = unitsOn(rows, group, evidence, options_);
        teams.emplace_back(evidence.points(), rows, std::move(frame), ranges, std::move(units), options_,
                           heads, count);
        heads += count;
    }
    return teams;
}

void Choice::finish(std::span<const Team> teams, Reporter& reporter) {
    const Evidence& evidence = judge_.evidence();
    // Wrong labels blur an edge, and the rows alone would misplace it. But a cut must not take a curve's
    // place.
    const bool isBent = std::ranges::any_of(teams, &Team::isBent);
    if (!isBent)
        chooseCuts(teams, true);
    auto [planes, uneven] = chooseEdges(teams, reporter);
    if (isBent)
        chooseCuts(teams, true);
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

void Choice::showPlanes(std::span<const HeadEdges> all, Reporter& reporter) const {
    std::vector<Line> rested;
    std::vector<ShapeCandidate> snapped;
    for (const HeadEdges& edges : reporter.isWatched() ? all : all.first(0))
        for (const RestedHead& plane : edges.planes) {
            rested.push_back(reporter.lineOf(plane.side, plane.edge.id));
            snapped.push_back(plane.edge);
        }
    if (snapped.empty())
        return;
    for (const HeadEdges& edges : all)
        for (const Head& head : edges.team->heads())
            if (head.isAwake() && !head.layer().isPlain()) {
                const HalfSpace side = head.side();
                rested.push_back(reporter.lineOf(side, edges.team->idOf(head)));
                snapped.push_back({.form = side.form, .limit = side.limit, .id = rested.back().id});
            }
    for (const Finding& range : reporter.findingsOf(judge_.rules()))
        rested.push_back({range.id, range.constraint});
    reporter.show(Stage::Resting, std::move(rested));
    snapped.insert(snapped.end(), judge_.rules().begin(), judge_.rules().end());
    reporter.show(Stage::Snapping, snapped);
}

std::pair<std::vector<ShapeCandidate>, Columns> Choice::chooseEdges(std::span<const Team> teams,
                                                                    Reporter& reporter) {
    const Evidence& evidence = judge_.evidence();
    std::vector<HeadEdges> all(teams.size());
    std::ranges::transform(teams, all.begin(), [&](const Team& team) { return planesOf(team, evidence); });
    showPlanes(all, reporter);

    std::vector<ShapeCandidate> left;
    Columns uneven = judge_.freeColumns();
    std::erase_if(uneven, [this](std::size_t column) { return !has(relations_.columns(), column); });
    for (HeadEdges& edges : all) {
        const Team& team = *edges.team;
        if (team.isBent() ? chooseCurved(std::move(edges), left, reporter) : chooseStraight(edges, left))
            std::erase_if(uneven, std::bind_front(has, team.frame().columns()));
    }
    return {left, uneven};
}

bool Choice::adoptIfFilled(const EvenRegion& region, Fill fill) {
    if (region.isFilled()) {
        judge_.adopt(region.finished(), fill);
        hasPatterns_ = hasPatterns_ || region.hasPatterns();
    }
    return region.isFilled();
}

bool Choice::chooseStraight(const HeadEdges& edges, std::vector<ShapeCandidate>& left) {
    // On a coarse grid, a plane may cut off volume but no point that could occur.
    if (judge_.evidence().isCoarse())
        std::ranges::transform(edges.planes, std::back_inserter(left), &RestedHead::edge);
    else if (adoptIfFilled(EvenRegion(judge_, edges, seeksPatterns_), edges.fill))
        return true;
    else
        std::ranges::move(proposeUnevenPlanes(*edges.team, edges.planes, judge_.evidence()),
                          std::back_inserter(left));
    return false;
}

bool Choice::chooseCurved(HeadEdges edges, std::vector<ShapeCandidate>& left, Reporter& reporter) {
    const Evidence& evidence = judge_.evidence();
    const auto show = [&](std::span<const ShapeCandidate> bounds) {
        std::vector<Line> lines;
        for (const ShapeCandidate& bound : reporter.isWatched() ? bounds : bounds.first(0))
            lines.push_back(reporter.lineOf({bound.form, bound.limit}, bound.id));
        for (const Finding& range : reporter.findingsOf(judge_.rules()))
            lines.push_back({range.id, range.constraint});
        reporter.show(Stage::Curves, std::move(lines));
    };
    const auto [place, isNew] = curves_.try_emplace(edges.team->firstId());
    Curves& found = place->second;
    if (isNew)
        found = proposeCurves(*edges.team, edges.planes, evidence, edges.fill, show,
                              [&] { return reporter.newId(); });
    std::erase_if(edges.planes, [&](const RestedHead& plane) { return has(found.tangents, plane.edge.id); });
    for (const GrownCurve& curve : found.curves)
        edges.curves.push_back(isNew ? curve.edge : rested(curve, evidence, edges.fill));
    edges.shareInside = found.shareInside;

    // The curves must beat all of the lines that were there before them.
    const Team before = edges.team->straightened();
    const HeadEdges straight = isNew ? planesOf(before, evidence) : HeadEdges();
    const EvenRegion region(judge_, edges, seeksPatterns_);
    const std::vector<ShapeCandidate> sharp = proposeUnevenCurves(edges.curves, evidence);
    const bool isFilled = region.isFilled() && !found.thinsOut;
    const auto beatsLines = [&] {
        return region.cost() + priceOfChance < EvenRegion(judge_, straight, seeksPatterns_, &region).cost();
    };
    if (isNew && (edges.curves.empty() || !(isFilled ? beatsLines() : !sharp.empty()))) {
        found = {};
        return chooseStraight(straight, left);
    }
    std::ranges::transform(straight.planes, std::back_inserter(straight_), &RestedHead::edge);
    std::ranges::copy_if(judge_.rules(), std::back_inserter(straight_), isRange);
    if (isFilled && adoptIfFilled(region, edges.fill))
        return true;
    left.insert(left.end(), sharp.begin(), sharp.end());
    std::ranges::move(proposeUnevenPlanes(*edges.team, edges.planes, evidence), std::back_inserter(left));
    return false;
}

std::vector<Constraint> Choice::straightBounds() const {
    const Evidence& evidence = judge_.evidence();
    std::vector<ShapeCandidate> sides = straight_;
    for (ShapeCandidate& side : sides) {
        const double top = evidence.top(side.form, 1).front().height + evidence.noise(side.form);
        side.limit = roundestBetween(top, top + threshold::roomAroundStandIn *
                                                    intervalOf(side.form, evidence.extents()).span());
    }
    dropImplied(sides, {}, evidence.extents(), false);
    std::vector<Constraint> bounds(sides.size());
    std::ranges::transform(sides, bounds.begin(), [](const ShapeCandidate& side) {
        return upright({side.form, -infinity, side.limit});
    });
    return bounds;
}

bool Choice::keepsCurvesOf(const Team& team) const {
    const auto found = curves_.find(team.firstId());
    return found != curves_.end() && !found->second.curves.empty();
}

} // namespace fenceline
