#include "engine/judge/shapes/prove.h"

#include "engine/base/parallel.h"
#include "engine/data/row_list.h"
#include "engine/judge/shapes/redundancy.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/exact.h"
#include "engine/measure/slack.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

namespace fenceline {

std::vector<std::size_t> prove(std::vector<Finding>& findings, const Evidence& evidence) {
    std::vector<std::vector<std::size_t>> outside(findings.size());
    parallelFor(findings.size(), [&](std::size_t index) {
        Constraint& constraint = findings[index].constraint;
        outside[index] = violators(constraint, evidence.points());
        const double error = 2 * roundingError(constraint.form, evidence.points().extents());
        const double most =
            std::max(evidence.noise(constraint.form), threshold::errorsInEquality * error) + error;
        double least = 0;
        for (const std::size_t row : outside[index])
            if (const double slack = slackOf(constraint, evidence.points().valueOf(constraint.form, row));
                evidence.counts(row) && slack >= -most)
                least = std::max(least, std::max(-slack, 0.0) + error);
        if (least > 0) {
            constraint.tolerance = roundestBetween(least, threshold::roundTolerance * least);
            outside[index] = violators(constraint, evidence.points());
        }
        findings[index].violations = outside[index].size();
    });
    return unitedAll(outside);
}

void rank(std::vector<Finding>& findings, std::span<const Constraint> pinned, const Judge& judge) {
    const Evidence& evidence = judge.evidence();
    measureRanges(findings, pinned, evidence.extents());
    const bool hasRelations = std::ranges::any_of(findings, [](const Finding& finding) {
        return finding.kind != Kind::Range && finding.kind != Kind::Equality;
    });
    const PointSet background = hasRelations ? shuffled(evidence, judge.dependents()) : PointSet();
    parallelFor(findings.size(), [&](std::size_t index) {
        Finding& finding = findings[index];
        finding.rowsOn = tightRows(finding.constraint, evidence.points()).size();
        if (finding.kind == Kind::Equality)
            finding.removes = 1;
        else if (finding.kind != Kind::Range)
            for (const auto& [form, limit] : halfSpaces(finding.constraint))
                finding.removes +=
                    background.refusedBy(form, limit + evidence.noise(form)).cast<double>().mean();
    });
    std::ranges::stable_sort(findings, {}, [&](const Finding& finding) {
        const Form& form = finding.constraint.form;
        // A rule that rows press against is a law of the table; one that they keep clear of may be chance.
        const double pressure =
            std::sqrt(static_cast<double>(finding.rowsOn) / static_cast<double>(evidence.points().rows()));
        const double interest =
            finding.removes * (threshold::interestOfClearRule + pressure) / static_cast<double>(form.size());
        const bool isRange = finding.kind == Kind::Range;
        return std::tuple(isRange, finding.kind, isRange ? static_cast<double>(form[0].column) : -interest,
                          columnsOf(form));
    });
}

} // namespace fenceline
