#include "engine/study/study.h"

#include "engine/learn/learn.h"
#include "engine/study/reviser.h"

namespace fenceline {

Study::Study(const std::shared_ptr<const Table>& table, const std::vector<std::size_t>& columns,
             const RowMarks& marks, std::span<const std::size_t> others)
    : points(Points(table, columns).without(marks.withheld())),
      infeasible(infeasibleExamples(*table, columns, marks)),
      trusted(marks.trusted), part{std::make_shared<const CodedTable>(table),
                                   unitedAll(std::array{columns, RowList(others.begin(), others.end())}),
                                   marks.withheld()} {
    if (part.columns.empty())
        throw Error("There is no column to learn from.");
}

Result Study::learn(const Options& options, const Edits& edits, const Observer& observer,
                    const std::stop_token& stop, const TrainingPlan& plan) const {
    return fenceline::learn(points, options, observer, stop,
                            {edits.pinsOn(points), trusted, edits.startOn(points), infeasible, part,
                             edits.pinnedLaws(points, part), plan});
}

Result Study::edited(const Result& learned, const Edits& edits) const {
    return chosenFindings(Reviser(points, infeasible, part).revise(learned, edits), edits.switchedOff);
}

Result Study::run(const Options& options, Edits edits, const Observer& observer,
                  const std::stop_token& stop) const {
    const Result learned = learn(options, edits, observer, stop);
    edits.resume(learned, points);
    return edited(learned, edits);
}

} // namespace fenceline
