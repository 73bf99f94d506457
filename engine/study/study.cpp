#include "engine/study/study.h"

#include "engine/learn.h"
#include "engine/study/reviser.h"

namespace fenceline {

Study::Study(const std::shared_ptr<const Table>& table, const std::vector<std::size_t>& columns,
             const RowMarks& marks)
    : points(Points(table, columns).without(marks.withheld())),
      infeasible(infeasibleExamples(*table, columns, marks)), trusted(marks.trusted) {}

Result Study::learn(const Options& options, const Edits& edits, const Observer& observer,
                    const std::stop_token& stop) const {
    return fenceline::learn(points, options, observer, stop,
                            {edits.pinsOn(points), trusted, edits.startOn(points), infeasible});
}

Result Study::edited(const Result& learned, const Edits& edits) const {
    return chosenFindings(Reviser(points, infeasible).revise(learned, edits), edits.switchedOff);
}

Result Study::run(const Options& options, Edits edits, const Observer& observer) const {
    const Result learned = learn(options, edits, observer);
    edits.resume(learned, points);
    return edited(learned, edits);
}

} // namespace fenceline
