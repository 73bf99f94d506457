#include "engine/refine/discover.h"

#include "engine/random.h"
#include "engine/refine/coverage.h"
#include "engine/refine/edges.h"
#include "engine/refine/equalities.h"
#include "engine/refine/heads.h"
#include "engine/refine/pins.h"
#include "engine/refine/prove.h"
#include "engine/refine/redundancy.h"
#include "engine/refine/rule_search.h"
#include "engine/stopwatch.h"

namespace fenceline {
namespace {

std::vector<Line> linesOf(std::span<const Side> sides, const Reporter& reporter) {
    std::vector<Line> lines;
    for (const Finding& finding : findingsOf(reporter.isWatched() ? sides : sides.first(0)))
        lines.push_back({finding.id, finding.constraint});
    return lines;
}

void refine(Result& result, RowSet& rows, const Cells& core, const Equalities& equalities,
            std::span<const Constraint> pinned, Reporter& reporter, Random& random) {
    Outline outline = searchPlanes(rows, core, equalities.freeColumns, result.heads,
                                   result.options.tuning.gamma, reporter, random);
    reporter.show(Stage::Snapping, linesOf(outline.sides, reporter));

    // Snapped planes are exact enough to show strays that lay too close to them before.
    for (const Side& side : outline.sides)
        if (side.kind == Kind::Rule && side.misses.empty() && outline.isFilled)
            rows.setAside(straysBeyond(side.form, rows, {}));
    const Shuffled shuffled(rows, equalities, random);
    Shuffled allowed = shuffled;
    for (const HalfSpace& pin : halfSpaces(pinned))
        allowed.apply(pin.form, pin.limit + rows.noise(pin.form));
    auto [sides, nearMisses] =
        searchRules(std::move(outline), rows, equalities.freeColumns, allowed, reporter);
    std::erase_if(sides, [&](const Side& side) { return isSettledBy(pinned, side.form, rows); });
    reporter.show(Stage::Rules, linesOf(sides, reporter));

    std::vector<Constraint> stated;
    for (const Form& form : equalities.forms)
        if (!isSettledBy(pinned, form, rows) || !isSettledBy(pinned, negated(form), rows))
            stated.push_back(equalityOf(form, rows));
    const std::optional<double> coverage = placeLimits(sides, rows, nearMisses, result.options.coverage);
    std::vector<Constraint> fixed = stated;
    fixed.insert(fixed.end(), pinned.begin(), pinned.end());
    dropRedundant(sides, fixed, result.extents);
    reporter.show(Stage::Proving, linesOf(sides, reporter));

    std::vector<Finding> findings = findingsOf(sides);
    for (const Constraint& equality : stated)
        findings.push_back({.constraint = equality,
                            .kind = Kind::Equality,
                            .origin = Origin::RuleSearch,
                            .id = reporter.newId()});
    result.outside = rows.points().tableRows(prove(findings, rows));
    rank(findings, pinned, rows, shuffled);
    result.findings = std::move(findings);
    result.coverage = coverage;
    result.isRefined = true;
    result.bounds = sides.size();
    result.boundsFoundByHeads = std::ranges::count_if(
        sides, [&](const Side& side) { return isFoundBy(result.heads, side.form, result.extents); });
    for (const std::size_t row : result.outside)
        result.setAside.push_back(row + 1);
}

} // namespace

void discover(Result& result, const Points& points, const Guidance& guidance, const Observer& observer,
              const std::stop_token& stop) {
    Stopwatch stopwatch;
    const Options options = result.options;
    Random random(options.seed, UINT32_MAX);
    RowSet rows(points, options.keepAllRows, random);
    rows.trust(guidance.trustedRows);
    setAsideStrayCells(rows, wary);
    const Equalities equalities = findEqualities(rows, random);
    const Cells core = options.keepAllRows ? rows.cells() : coreOf(rows.cells(), equalities.freeColumns);
    result.refineSeconds = stopwatch.lap();

    Trainer trainer = headTrainer(points, core, equalities.freeColumns, options);
    if (guidance.start)
        trainer.startFrom(*guidance.start);
    result.options.tuning = trainer.train(options, observer, stop);
    result.heads = trainer.lines();
    result.trainSeconds = stopwatch.lap();

    Reporter reporter(observer, stop, result.extents, options.epochs, trainer.losses().size());
    try {
        if (options.refine && !stop.stop_requested())
            refine(result, rows, core, equalities, guidance.pinned, reporter, random);
    } catch (const Stopped&) { // The heads' own lines are all that is whole.
    }
    if (!result.isRefined) {
        result.findings = candidates(points, std::exchange(result.heads, {}));
        result.stopped = stop.stop_requested();
    }
    result.refineSeconds += stopwatch.lap();
}

} // namespace fenceline
