#include "engine/discover/discover.h"

#include "engine/base/parallel.h"
#include "engine/base/stop.h"
#include "engine/base/stopwatch.h"
#include "engine/data/row_list.h"
#include "engine/discover/choose.h"
#include "engine/discover/coverage.h"
#include "engine/discover/partition.h"
#include "engine/discover/prove.h"
#include "engine/discover/redundancy.h"
#include "engine/discover/split.h"

#include <fmt/core.h>

namespace fenceline {
namespace {

/// Curves and regions are offered on no more columns, where looking for them is quick.
constexpr std::size_t widestOffer = 8;

enum class Part : std::uint8_t { Whole, Region, TrialRegion };

/// The network's own region. A column in no team has just its range.
std::vector<Line> linesOf(std::span<const Team> teams, const Evidence& evidence) {
    std::vector<Line> lines;
    Columns alone = firstRows(evidence.points().width());
    for (const Team& team : teams) {
        std::ranges::copy(team.lines(), std::back_inserter(lines));
        for (const std::size_t column : team.frame().allColumns())
            std::erase(alone, column);
    }
    for (const std::size_t column : alone)
        if (const Extent& extent = evidence.extents()[column]; extent.count > 0)
            lines.push_back({mostNetworks + column, {{{column, 1}}, extent.min, extent.max}});
    return lines;
}

/// Only the curves that the result has are worth looking for again.
Options forRehearsal(Options options, const Judge& judge) {
    unsigned used = 0;
    const auto note = [&](const Form& form) {
        for (const Term& term : form)
            used |= term.curve ? 1U << static_cast<unsigned>(term.curve->primitive) : 0;
    };
    std::ranges::for_each(judge.rules(), note, &Rule::form);
    std::ranges::for_each(judge.equalities(), note, &Constraint::form);
    options.primitives = static_cast<std::uint8_t>(used);
    return options;
}

/// Drops what is implied, and proves the rest.
void conclude(Result& result, Placement placement, const Judge& judge, const Guidance& guidance,
              Reporter& reporter) {
    const Evidence& evidence = judge.evidence();
    std::vector<HalfSpace> known = halfSpaces(guidance.pinned);
    std::ranges::copy(halfSpaces(judge.equalities()), std::back_inserter(known));
    dropImplied(placement.rules, known, evidence.extents(), false);
    reporter.show(Stage::Proving, placement.rules);

    result.findings = reporter.findingsOf(placement.rules);
    for (const Constraint& equality : judge.equalities())
        result.findings.push_back({equality, Kind::Equality, Origin::RuleSearch, reporter.newId()});
    result.outside = evidence.points().tableRows(prove(result.findings, evidence));
    rank(result.findings, guidance.pinned, judge);
    result.isRefined = true;
    result.setAside = rowNumbers(result.outside);
    result.coverage = placement.coverage;
    for (const Rule& rule : placement.rules) {
        result.bounds += rule.form.size() > 1 && isLinear(rule.form) ? 1 : 0;
        result.boundsFoundByHeads += rule.origin == Origin::Head ? 1 : 0;
    }
    for (const Form& form : judge.advancing())
        if (form.size() == 1 && isLinear(form))
            result.notes.push_back(
                fmt::format("'{}' keeps {} from the first rows to the last, so it has no {} bound.",
                            result.columns[form[0].column], form[0].coefficient > 0 ? "rising" : "falling",
                            form[0].coefficient > 0 ? "upper" : "lower"));
}

void makeOffers(Result& result, const Choice& choice, std::span<const Team> teams) {
    const Judge& judge = choice.judge();
    const bool mayOfferRegions = result.options.regions == 1 && areLinear(result.constraints());
    result.wantsRegions = mayOfferRegions && judge.hasRareMode();
    if (judge.freeColumns().size() <= widestOffer)
        parallelFor(2, [&](std::size_t offer) {
            if (offer == 0 && result.options.primitives == 0 && teams.size() == 1)
                result.wantsCurves = choice.wantsCurves(teams.front());
            else if (offer == 1 && mayOfferRegions && !result.wantsRegions)
                result.wantsRegions = wantsRegions(judge.evidence(), judge.freeColumns());
        });
}

void discoverPart(Result& result, const Points& points, const Guidance& guidance, const Observer& observer,
                  Part part) {
    Stopwatch stopwatch;
    const Options options = result.options;
    const Evidence evidence(points, options.keepAllRows, guidance.trustedRows, options.seed);
    Choice choice(evidence, options, guidance);
    const Judge& judge = choice.judge();
    result.refineSeconds = stopwatch.lap();

    std::vector<Team> teams = choice.teams();
    for (Team& team : guidance.start ? std::span(teams) : std::span<Team>())
        team.startFrom(halfSpaces(*guidance.start).front());
    result.options.tuning = trainTeams(teams, options, observer);
    result.heads = linesOf(teams, judge.evidence());
    result.trainSeconds = stopwatch.lap();
    stopIfAsked();
    if (!options.refine)
        return;

    Reporter reporter(observer, result.extents, options.epochs);
    choice.finish(teams, reporter);
    reporter.show(Stage::Trying, judge.rules());
    const Rehearsal rehearse = [&](std::size_t fold) {
        const Observer nobody;
        Reporter unwatched(nobody, result.extents, 0);
        Choice blind(evidence.without(fold), forRehearsal(options, judge), guidance);
        blind.finish(teams, unwatched);
        return blind.judge();
    };
    conclude(result, place(judge, part == Part::TrialRegion ? Rehearsal() : rehearse, options.coverage),
             judge, guidance, reporter);

    const auto learnRegion = [&](const Points& rows, bool isFinal) {
        Result region = blankResult(rows, result.options);
        discoverPart(region, rows, guidance, {}, isFinal ? Part::Region : Part::TrialRegion);
        return region;
    };
    if (part == Part::Whole)
        makeOffers(result, choice, teams);
    if (part == Part::Whole && options.regions != 1)
        splitIntoRegions(result, judge, guidance.infeasible, learnRegion, reporter);
    result.refineSeconds += stopwatch.lap();
}

} // namespace

void discover(Result& result, const Points& points, const Guidance& guidance, const Observer& observer) {
    discoverPart(result, points, guidance, observer, Part::Whole);
}

} // namespace fenceline
