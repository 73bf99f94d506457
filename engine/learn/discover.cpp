#include "engine/learn/discover.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/base/stop.h"
#include "engine/base/stopwatch.h"
#include "engine/data/records.h"
#include "engine/data/row_list.h"
#include "engine/judge/shapes/coverage.h"
#include "engine/judge/shapes/prove.h"
#include "engine/judge/shapes/redundancy.h"
#include "engine/learn/choose.h"
#include "engine/learn/law_choice.h"
#include "engine/learn/partition.h"
#include "engine/learn/split.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

/// Unasked, regions are sought on no more columns, where that is quick.
constexpr std::size_t widestOffer = 8;

enum class Scope : std::uint8_t { Whole, Region, TrialRegion };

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
    for (const ShapeCandidate& rule : placement.rules) {
        result.network.bounds += columnsOf(rule.form).size() > 1 ? 1 : 0;
        result.network.boundsFound += rule.origin == Origin::Head ? 1 : 0;
    }
}

/// A region is learned from its numbers alone.
Circumstances circumstancesOf(const Guidance& guidance, const Options& options, Scope scope) {
    if (!guidance.part || scope != Scope::Whole)
        return {};
    return {options.ignoreTime ? Timeline() : Timeline(*guidance.part), holdsRecords(*guidance.part)};
}

Columns placesOf(std::span<const std::size_t> tableColumns, const Points& points) {
    Columns places;
    for (const std::size_t column : tableColumns)
        if (const Form form = points.fromTable(Form{{column, 1}}); !form.empty())
            places.push_back(form[0].column);
    return places;
}

/// Those whose limit is part of what they say.
std::vector<Constraint> statedRules(const Judge& judge) {
    std::vector<Constraint> stated;
    for (const ShapeCandidate& rule : judge.rules())
        if (rule.isFixed)
            stated.push_back({rule.form, -infinity, rule.limit});
    return stated;
}

/// A check refuses text where a number or a date belongs, though no rule does.
double shareOfMisfits(const Guidance& guidance, const LawChoice* laws) {
    return laws ? static_cast<double>(except(misfitRows(*guidance.part), laws->broken()).size()) /
                      static_cast<double>(guidance.part->rows())
                : 0;
}

void addLaws(Result& result, const LawChoice& laws, const Points& points, Reporter& reporter) {
    for (Finding& law : result.laws)
        law.id = reporter.newId();
    std::erase_if(result.findings, [&](const Finding& finding) {
        return finding.kind == Kind::Equality && finding.violations == 0 &&
               laws.covers(points.toTable(finding.constraint.form));
    });
    result.notes.insert(result.notes.end(), laws.notes.begin(), laws.notes.end());
    result.outside = united(result.outside, laws.broken());
    result.setAside = rowNumbers(result.outside);
}

/// A quick look at whether the rows fall into parts, for a user who has not asked for any.
PartsInSight lookForParts(const Choice& choice, const Options& options) {
    const Judge& judge = choice.judge();
    const bool isStraight = std::ranges::all_of(judge.rules(), isLinear, &ShapeCandidate::form);
    if ((options.regions != 1 && options.regions != Options::evenRegions) || !areLinear(judge.equalities()))
        return {};
    // A curve or a blunt edge may have been fitted across a notch.
    const bool isSharp = std::ranges::count(judge.rules(), Kind::Envelope, &ShapeCandidate::kind) == 0;
    const bool isSettled = (choice.isEven() && isStraight && isSharp) ||
                           judge.freeColumns().size() > widestOffer ||
                           judge.evidence().hasMovingColumn(judge.freeColumns());
    std::vector<HalfSpace> hints = halfSpaces(choice.straightBounds());
    for (const ShapeCandidate& rule : judge.rules())
        hints.push_back({rule.form, rule.limit});
    PartsInSight parts = isSettled
                             ? PartsInSight()
                             : partsInSight(judge.evidence(), judge.freeColumns(), judge.rules(), hints);
    parts.areApart = isStraight && (parts.areApart || judge.hasRareMode());
    parts.areEven = parts.areEven && options.regions == Options::evenRegions && options.primitiveBits() != 0;
    return parts;
}

void straightenRefusedCurves(std::span<Team> teams, const Choice& choice) {
    for (Team& team : teams)
        if (team.isBent() && !choice.keepsCurvesOf(team))
            team = team.straightened();
}

/// A column that started lately may have no cell outside the rows that are held out.
std::vector<Team> teamsWithRows(std::span<const Team> teams, const Evidence& evidence) {
    std::vector<Team> some;
    std::ranges::copy_if(teams, std::back_inserter(some), [&](const Team& team) {
        const Columns all = team.frame().allColumns();
        return evidence.sample().completeIn(all).size() > 2 * (all.size() + 1);
    });
    return some;
}

/// The search for parts learns many, and is quick unless curves were asked for.
Options forTrialRegions(Options options) {
    if (options.primitives == Options::autoPrimitives)
        options.primitives = 0;
    return options;
}

void discoverPart(Result& result, const Points& points, const Guidance& guidance, const Observer& observer,
                  Scope part) {
    Stopwatch stopwatch;
    const Options options = result.options;
    const Circumstances circumstances = circumstancesOf(guidance, options, part);
    std::unique_ptr<const Evidence> gathered;
    std::unique_ptr<LawChoice> laws;
    together(
        [&] {
            gathered = std::make_unique<const Evidence>(points, options.keepAllRows, guidance.trustedRows,
                                                        options.seed, circumstances);
        },
        [&] {
            if (guidance.part && part == Scope::Whole && options.refine)
                laws = std::make_unique<LawChoice>(*guidance.part, circumstances.timeline, points.positions(),
                                                   options, guidance);
        });
    const Evidence& evidence = *gathered;
    Choice choice(evidence, options, guidance, laws.get());
    Judge& judge = choice.judge();
    if (laws) {
        laws->chooseFormulas(points.toTable(judge.equalities()));
        judge.leaveOut(placesOf(laws->computed(), points));
        judge.setAside(laws->broken());
    }
    const RowList miscalculated = laws ? laws->broken() : RowList();
    result.seconds.refine = stopwatch.lap();

    std::vector<Team> teams = choice.teams();
    for (Team& team : guidance.start ? std::span(teams) : std::span<Team>())
        team.startFrom(halfSpaces(*guidance.start).front());
    const Trained trained =
        trainTeams(teams, options, observer, part == Scope::Whole ? guidance.plan : TrainingPlan());
    result.record(trained);
    result.network.lines = linesOf(teams, judge.evidence());
    result.seconds.train = stopwatch.lap();
    stopIfAsked();
    if (!options.refine)
        return;

    const auto isOvershadowed = [&](const ShapeCandidate& envelope) {
        return laws && laws->overshadow({points.toTable(envelope.form), -infinity, envelope.limit});
    };
    Reporter reporter(observer, result.extents, trained.epoch);
    choice.finish(teams, reporter);
    straightenRefusedCurves(teams, choice);
    result.network.lines = linesOf(teams, judge.evidence());
    reporter.show(Stage::Trying, judge.rules());
    if (laws) {
        result.laws = laws->chooseOthers(points.toTable(statedRules(judge)));
        judge.dropDescriptions(isOvershadowed);
        judge.setAside(laws->broken());
    }
    const Rehearsal rehearse = [&](std::size_t fold) {
        const Observer nobody;
        Reporter unwatched(nobody, result.extents, 0);
        Choice blind(evidence.without(fold), options, choice);
        blind.judge().setAside(miscalculated);
        blind.finish(teamsWithRows(teams, blind.judge().evidence()), unwatched);
        blind.judge().dropDescriptions(isOvershadowed);
        return blind.judge();
    };
    Placement placement;
    PartsInSight parts;
    together(
        [&] {
            placement = place(judge, part == Scope::TrialRegion ? Rehearsal() : rehearse, options.coverage,
                              riskOf(result.laws) + shareOfMisfits(guidance, laws.get()));
        },
        [&] {
            if (part == Scope::Whole)
                parts = lookForParts(choice, options);
        });
    conclude(result, std::move(placement), judge, guidance, reporter);
    result.straightBounds = choice.straightBounds();

    const auto learnRegion = [&](const Points& rows, bool isFinal) {
        Result region = blankResult(rows, isFinal ? result.options : forTrialRegions(result.options));
        discoverPart(region, rows, guidance, {}, isFinal ? Scope::Region : Scope::TrialRegion);
        return region;
    };
    if (part == Scope::Whole &&
        (parts.areEven || options.regions == Options::autoRegions || options.regions > 1))
        splitIntoRegions(result, judge, guidance.infeasible, learnRegion, reporter);
    result.wantsRegions = parts.areApart && regionsOf(result.constraints()).empty();
    if (laws)
        addLaws(result, *laws, points, reporter);
    result.seconds.refine += stopwatch.lap();
}

/// A table with no column of numbers has nothing to train on.
void discoverLaws(Result& result, const Points& points, const Guidance& guidance, const Observer& observer) {
    const Circumstances circumstances = circumstancesOf(guidance, result.options, Scope::Whole);
    LawChoice laws(guidance.part.value(), circumstances.timeline, {}, result.options, guidance);
    laws.chooseFormulas({});
    result.laws = laws.chooseOthers({});
    if (result.laws.empty() && guidance.pinnedLaws.empty())
        throw Error("There is no column of numbers to learn from, and the others keep no law.");
    Reporter reporter(observer, {}, 0);
    addLaws(result, laws, points, reporter);
    result.isRefined = true;
    result.coverage =
        coverageOf(riskOf(result.laws) + shareOfMisfits(guidance, &laws), result.outside.size(), result.rows);
}

} // namespace

void discover(Result& result, const Points& points, const Guidance& guidance, const Observer& observer) {
    if (points.width() == 0)
        discoverLaws(result, points, guidance, observer);
    else
        discoverPart(result, points, guidance, observer, Scope::Whole);
}

} // namespace fenceline
