#include "engine/learn/learn.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/base/stop.h"
#include "engine/base/stopwatch.h"
#include "engine/eql/trainer.h"
#include "engine/learn/discover.h"
#include "engine/measure/exact.h"
#include "engine/measure/faults.h"
#include "engine/measure/slack.h"
#include "engine/model/number.h"

#include <utility>

namespace fenceline {
namespace {

void trainAsInPaper(Result& result, const Points& points, const Guidance& guidance,
                    const Observer& observer) {
    Stopwatch stopwatch;
    Trainer trainer = paperTrainer(points, result.options, guidance.plan.from.get());
    if (guidance.start && !guidance.plan.from)
        trainer.startFrom(*guidance.start);
    result.record(trainer.train(result.options, observer, guidance.plan));
    result.network.lines = trainer.lines();
    result.seconds.train = stopwatch.lap();
    stopIfAsked();

    if (const TrainingRows& training = trainer.training(); points.hasGaps())
        result.notes.push_back(fmt::format("The paper's method needs whole rows, so it trained on {} of {}.",
                                           counted(training.set.batch.rows(), "row"),
                                           counted(training.inputs.size(), "column")));
    const std::size_t runs = result.options.runs;
    if (result.network.lines.empty())
        throw Error("Every run lost all of its weights, so there is no line. Lower the masking threshold, "
                    "L1 or L2, or raise alpha 1.");
    if (result.network.lines.size() < runs)
        result.notes.push_back(fmt::format("{} of {} runs lost all of their weights and gave no line.",
                                           runs - result.network.lines.size(), runs));
}

Result runMethod(const Points& points, const Options& options, const Guidance& guidance,
                 const Observer& observer, const std::stop_token& stop) {
    Result result = blankResult(points, options);
    try {
        const StopScope scope(&stop);
        (options.method == Method::Paper ? trainAsInPaper : discover)(result, points, guidance, observer);
    } catch (const Stopped&) { // The heads' own lines are all that is whole.
        Result partial = blankResult(points, result.options);
        partial.network.lines = std::move(result.network.lines);
        partial.stopped = true;
        result = std::move(partial);
    }
    if (!result.isRefined)
        result.findings = candidates(points, std::exchange(result.network.lines, {}));
    return result;
}

/// Rows of the table.
RowList refusedByPins(const Points& points, const Guidance& guidance) {
    std::vector<RowList> lists{points.tableRows(violators(guidance.pinned, points))};
    for (const Law& law : guidance.pinnedLaws)
        lists.push_back(tally(law, guidance.part.value()).rows());
    RowList refused = unitedAll(lists);
    if (refused.size() + 2 > points.rows())
        throw Error(
            "Fewer than 2 rows satisfy the pinned constraints, so there is nothing to learn around them.");
    return refused;
}

} // namespace

std::vector<Finding> candidates(const Points& points, const std::vector<Line>& lines) {
    std::vector<Finding> findings(lines.size());
    parallelFor(lines.size(), [&](std::size_t index) {
        const Line& line = lines[index];
        findings[index] = {.constraint = line.constraint,
                           .origin = line.id < mostNetworks ? Origin::Head : Origin::ColumnRange,
                           .id = line.id,
                           .violations = violators(line.constraint, points).size()};
    });
    return findings;
}

Result learn(const Points& points, const Options& options, const Observer& observer,
             const std::stop_token& stop, const Guidance& guidance) {
    validate(options);
    if (points.width() == 0 && (options.method == Method::Paper || !options.refine || !guidance.part))
        throw Error("There is no column of numbers for the network to learn from.");

    const RowList refused = refusedByPins(points, guidance);
    const Points evidence = points.without(refused);
    Guidance within = guidance;
    if (within.part)
        within.part->withheld = united(within.part->withheld, refused);
    Result result = runMethod(evidence, options, within, observer, stop);
    result.table = guidance.part ? guidance.part->table : nullptr;
    if (evidence.rows() < points.rows()) {
        result.rows = points.rows();
        result.extents = points.extents();
        parallelFor(result.findings.size(), [&](std::size_t index) {
            Finding& finding = result.findings[index];
            finding.violations = violators(finding.constraint, points).size();
            finding.rowsOn = result.isRefined ? tightRows(finding.constraint, points).size() : 0;
        });
    }
    if (options.regions != 1 && options.regions != Options::evenRegions && !result.isRefined &&
        !result.stopped)
        result.notes.emplace_back(
            "This is one region: several need the discover method, with refinement on.");
    if (!guidance.infeasible.empty() && !result.isRefined)
        result.outside = points.tableRows(violators(result.constraints(), points));
    for (Finding& finding : result.findings)
        finding.applies = points.rowsWith(columnsOf(finding.constraint.form));
    result.judge(guidance.infeasible);
    return result;
}

} // namespace fenceline
