#include "engine/refine/discover.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/stop.h"
#include "engine/base/stopwatch.h"
#include "engine/data/row_list.h"
#include "engine/refine/counterexamples.h"
#include "engine/refine/coverage.h"
#include "engine/refine/curve_search.h"
#include "engine/refine/edges.h"
#include "engine/refine/equalities.h"
#include "engine/refine/heads.h"
#include "engine/refine/partition.h"
#include "engine/refine/pins.h"
#include "engine/refine/products.h"
#include "engine/refine/prove.h"
#include "engine/refine/redundancy.h"
#include "engine/refine/rule_search.h"
#include "engine/refine/split.h"

namespace fenceline {
namespace {

/// One run of the method. Its steps share what they find through the members.
class Discovery {
public:
    Discovery(Result& result, const Points& points, const Guidance& guidance, const Observer& observer)
        : result_(result), options_(result.options), guidance_(guidance), observer_(observer),
          rows_(points, options_.keepAllRows, random_) {}

    /// With `isWhole` it also looks at the rows' shape as a whole. A region's own run does not.
    void run(bool isWhole) {
        rows_.trust(guidance_.trustedRows);
        setAsideStrayCells(rows_, wary);
        equalities_ = findEqualities(rows_, random_);
        const Cells core =
            options_.keepAllRows ? rows_.cells() : coreOf(rows_.cells(), equalities_.freeColumns);
        result_.refineSeconds = stopwatch_.lap();

        Trainer trainer = headTrainer(rows_.points(), core, equalities_.freeColumns, options_);
        if (guidance_.start)
            trainer.startFrom(*guidance_.start);
        result_.options.tuning = trainer.train(options_, observer_);
        result_.heads = trainer.lines();
        result_.trainSeconds = stopwatch_.lap();

        Reporter reporter(observer_, result_.extents, options_.epochs, trainer.losses().size());
        stopIfAsked();
        if (options_.refine)
            refine(core, isWhole, reporter);
        result_.refineSeconds += stopwatch_.lap();
    }

private:
    void refine(const Cells& core, bool isWhole, Reporter& reporter) {
        std::vector<Line> straightHeads = result_.heads;
        std::erase_if(straightHeads, [](const Line& head) { return !isLinear(head.constraint.form); });
        Outline outline = searchPlanes(rows_, core, equalities_.freeColumns, straightHeads,
                                       result_.options.tuning.gamma, reporter, random_);
        reporter.showSides(Stage::Snapping, outline.sides);
        // Snapped planes are exact enough to show strays that lay too close to them before.
        for (const Side& side : outline.sides)
            if (side.kind == Kind::Rule && side.misses.empty() && outline.isFilled)
                rows_.setAside(straysBeyond(side.form, rows_, {}));

        const Shuffled shuffled(rows_, equalities_, random_);
        Shuffled allowed = shuffled;
        for (const HalfSpace& pin : halfSpaces(guidance_.pinned))
            allowed.apply(pin.form, pin.limit + rows_.noise(pin.form));
        Rules rules = searchRules(std::move(outline), rows_, equalities_.freeColumns, allowed, reporter);
        reporter.showSides(Stage::Rules, rules.sides);

        std::vector<Constraint> products;
        if (options_.primitives != 0) {
            CurveTask task = curveTask();
            products = findProducts(rows_, options_, task.columns);
            addCurves(rules.sides, task, reporter, random_);
        } else if (isWhole) {
            considerOffers(rules.sides);
        }
        std::vector<Constraint> stated;
        for (const Form& form : equalities_.forms)
            stated.push_back(equalityOf(form, rows_));
        stated.insert(stated.end(), products.begin(), products.end());
        std::erase_if(stated, [&](const Constraint& each) {
            return isSettled(each.form) && isSettled(negated(each.form));
        });
        std::erase_if(rules.sides, [&](const Side& side) { return isSettled(side.form); });
        conclude(rules, stated, shuffled, reporter);
        result_.boundsFoundByHeads = std::ranges::count_if(rules.sides, [&](const Side& side) {
            return isLinear(side.form) && isFoundBy(straightHeads, side.form, result_.extents);
        });

        if (isWhole && options_.regions != 1)
            splitIntoRegions(result_, rows_, equalities_.freeColumns, guidance_.infeasible,
                             std::bind_front(&Discovery::learnRegion, this), reporter);
        else if (isWhole && options_.primitives != 0 && areLinear(result_.constraints()))
            result_.wantsRegions = wantsRegions(rows_, equalities_.freeColumns, random_);
    }

    CurveTask curveTask() const {
        // A curve can thread between the few values of a column, and refuse nothing that could occur.
        return {rows_, rows_.continuous(equalities_.freeColumns), guidance_.pinned, result_.heads, options_};
    }

    /// Takes a quick look at whether curves or regions would fit far better.
    void considerOffers(const std::vector<Side>& sides) {
        CurveTask task = curveTask();
        findOption("primitives").parse(task.options, "square,product");
        Random forRegions(options_.seed, UINT32_MAX - 1);
        parallelFor(2, [&](std::size_t offer) {
            if (offer == 0)
                result_.wantsCurves = wantsCurve(sides, task, random_);
            else if (options_.regions == 1)
                result_.wantsRegions = wantsRegions(rows_, equalities_.freeColumns, forRegions);
        });
    }

    bool isSettled(const Form& form) const { return isSettledBy(guidance_.pinned, form, rows_); }

    /// Places the bounds, drops what is implied, and proves the rest.
    void conclude(Rules& rules, std::span<const Constraint> equalities, const Shuffled& shuffled,
                  Reporter& reporter) {
        std::vector<Constraint> fixed = guidance_.pinned;
        fixed.insert(fixed.end(), equalities.begin(), equalities.end());
        std::vector<Example> doubtful = guidance_.infeasible;
        std::erase_if(doubtful, [&](const Example& example) { return !holdAt(fixed, example.point); });
        keepOut(doubtful, rules.sides, rows_, equalities_.freeColumns, reporter);
        result_.coverage = placeLimits(rules.sides, rows_, rules.nearMisses, options_.coverage);
        dropRedundant(rules.sides, fixed, result_.extents);
        reporter.showSides(Stage::Proving, rules.sides);

        std::vector<Finding> findings = findingsOf(rules.sides);
        for (const Constraint& equality : equalities)
            findings.push_back({.constraint = equality,
                                .kind = Kind::Equality,
                                .origin = Origin::RuleSearch,
                                .id = reporter.newId()});
        result_.outside = rows_.points().tableRows(prove(findings, rows_));
        rank(findings, guidance_.pinned, rows_, shuffled);
        result_.findings = std::move(findings);
        result_.isRefined = true;
        result_.bounds = rules.sides.size();
        result_.setAside = rowNumbers(result_.outside);
    }

    /// Many regions are tried, unwatched, so their heads train only briefly.
    Result learnRegion(const Points& points) const {
        Options brief = result_.options;
        brief.epochs = std::min<std::size_t>(brief.epochs, 40);

        Result region = blankResult(points, brief);
        Discovery(region, points, guidance_, {}).run(false);
        return region;
    }

    Stopwatch stopwatch_;
    Result& result_;
    const Options options_;
    const Guidance& guidance_;
    const Observer& observer_;

    Random random_{options_.seed, UINT32_MAX};
    RowSet rows_;
    Equalities equalities_;
};

} // namespace

void discover(Result& result, const Points& points, const Guidance& guidance, const Observer& observer) {
    Discovery(result, points, guidance, observer).run(true);
}

} // namespace fenceline
