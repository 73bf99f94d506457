#include "engine/learn.h"

#include "engine/eql/trainer.h"
#include "engine/error.h"
#include "engine/model/exact.h"
#include "engine/parallel.h"
#include "engine/stopwatch.h"

namespace fenceline {
namespace {

/// Returns the tuning that was last in force.
Tuning train(Trainer& trainer, const Options& options, const Observer& observer,
             const std::stop_token& stop) {
    Tuning tuning = options.tuning;
    if (!observer) {
        trainer.advance(options.epochs, tuning, stop);
        return tuning;
    }
    for (std::size_t epoch = 1; epoch <= options.epochs && !stop.stop_requested(); ++epoch) {
        trainer.advance(1, tuning, stop);
        tuning = observer(
            std::make_shared<Snapshot>(Snapshot{Stage::Training, epoch, trainer.lines(), trainer.losses()}));
    }
    return tuning;
}

} // namespace

std::vector<Finding> candidates(const Points& points, const std::vector<Line>& lines) {
    std::vector<Finding> findings(lines.size());
    parallelFor(lines.size(), [&](std::size_t index) {
        const Line& line = lines[index];
        findings[index] = {.constraint = line.constraint,
                           .id = line.id,
                           .violations = violators(line.constraint, points).size()};
    });
    return findings;
}

Result learn(const Points& points, const Options& options, const Observer& observer,
             const std::stop_token& stop) {
    validate(options);
    Stopwatch stopwatch;
    Result result{options, points.names(), points.extents(), points.rows()};

    Trainer trainer = paperTrainer(points, options);
    result.options.tuning = train(trainer, options, observer, stop);
    result.trainSeconds = stopwatch.lap();
    result.stopped = stop.stop_requested();

    result.findings = candidates(points, trainer.lines());
    if (result.findings.empty())
        throw Error("Every run lost all of its weights, so there is no line. Lower the masking threshold, "
                    "L1 or L2, or raise alpha 1.");
    if (result.findings.size() < options.runs)
        result.notes.push_back(fmt::format("{} of {} runs lost all of their weights and gave no line.",
                                           options.runs - result.findings.size(), options.runs));
    return result;
}

} // namespace fenceline
