#include "engine/refine/prove.h"

#include "engine/base/parallel.h"
#include "engine/data/row_list.h"
#include "engine/measure/exact.h"
#include "engine/measure/slack.h"
#include "engine/model/number.h"
#include "engine/refine/redundancy.h"
#include "engine/refine/simple_numbers.h"

namespace fenceline {

std::vector<Finding> findingsOf(std::span<const Side> sides) {
    std::vector<Finding> findings;
    for (const Side& side : sides) {
        const Constraint own = side.form[0].coefficient > 0
                                   ? Constraint{side.form, -infinity, side.limit}
                                   : Constraint{negated(side.form), -side.limit, infinity};
        const auto opposite = std::ranges::find_if(findings, [&](const Finding& finding) {
            return finding.constraint.form == own.form && finding.kind == side.kind;
        });
        if (opposite == findings.end()) {
            findings.push_back({.constraint = own,
                                .kind = side.kind,
                                .origin = side.origin,
                                .id = side.id,
                                .risk = side.risk});
        } else {
            opposite->constraint.lower = std::max(opposite->constraint.lower, own.lower);
            opposite->constraint.upper = std::min(opposite->constraint.upper, own.upper);
            opposite->risk += side.risk;
        }
    }
    for (Finding& finding : findings)
        finding.constraint = upright(finding.constraint);
    return findings;
}

std::vector<std::size_t> prove(std::vector<Finding>& findings, const RowSet& rows) {
    std::vector<std::vector<std::size_t>> outside(findings.size());
    parallelFor(findings.size(), [&](std::size_t index) {
        Constraint& constraint = findings[index].constraint;
        outside[index] = violators(constraint, rows.points());
        if (std::ranges::any_of(outside[index], [&](std::size_t row) { return rows.counts(row); })) {
            const double excess =
                std::max({0.0, rows.top(constraint.form, 1)[0].height - constraint.upper,
                          rows.top(negated(constraint.form), 1)[0].height + constraint.lower});
            const double least = excess + 2 * roundingError(constraint.form, rows.points().extents());
            constraint.tolerance = roundestBetween(least, 3 * least);
            outside[index] = violators(constraint, rows.points());
        }
        findings[index].violations = outside[index].size();
    });
    return unitedAll(outside);
}

void rank(std::vector<Finding>& findings, std::span<const Constraint> pinned, const RowSet& rows,
          const Shuffled& shuffled) {
    std::vector<Constraint> constraints(findings.size());
    std::ranges::transform(findings, constraints.begin(), &Finding::constraint);
    constraints.insert(constraints.end(), pinned.begin(), pinned.end());
    parallelFor(findings.size(), [&](std::size_t index) {
        Finding& finding = findings[index];
        finding.rowsOn = tightRows(finding.constraint, rows.points()).size();
        if (finding.kind == Kind::Equality)
            finding.removes = 1;
        else if (finding.constraint.form.size() == 1 && isLinear(finding.constraint.form))
            finding.removes = trimmedShare(index, constraints, rows.points().extents());
        else
            for (const HalfSpace& side : halfSpaces(finding.constraint))
                finding.removes += shuffled.refused(side.form, side.limit + rows.noise(side.form));
    });
    std::ranges::stable_sort(findings, {}, [&](const Finding& finding) {
        const Form& form = finding.constraint.form;
        // A rule that rows press against is a law of the table; one that they keep clear of may be chance.
        const double pressure =
            std::sqrt(static_cast<double>(finding.rowsOn) / static_cast<double>(rows.points().rows()));
        const double interest = finding.removes * (0.2 + pressure) / static_cast<double>(form.size());
        const bool isRange = finding.kind == Kind::Range;
        return std::tuple(isRange, finding.kind, isRange ? static_cast<double>(form[0].column) : -interest);
    });
}

} // namespace fenceline
