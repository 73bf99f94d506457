#include "engine/refine/prove.h"

#include "engine/model/exact.h"
#include "engine/model/number.h"
#include "engine/parallel.h"
#include "engine/refine/redundancy.h"
#include "engine/refine/simple_numbers.h"

namespace fenceline {
namespace {

std::size_t rowsOn(const Constraint& constraint, const RowSet& rows) {
    const Eigen::VectorXd heights = rows.cells().heights(constraint.form);
    const double middleHalf = quantile(heights, 0.75) - quantile(heights, 0.25);
    const double near = std::max(middleHalf / 100, rows.noise(constraint.form)) + constraint.tolerance;
    std::size_t count = 0;
    rows.points().scan(constraint.form, [&](std::size_t /*first*/, std::span<const double> values) {
        count += std::ranges::count_if(values, [&](double value) {
            return std::min(std::abs(value - constraint.lower), std::abs(value - constraint.upper)) <= near;
        });
    });
    return count;
}

} // namespace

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
            findings.push_back({.constraint = own, .kind = side.kind, .origin = side.origin, .id = side.id});
        } else {
            opposite->constraint.lower = std::max(opposite->constraint.lower, own.lower);
            opposite->constraint.upper = std::min(opposite->constraint.upper, own.upper);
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
    std::vector<std::size_t> all;
    for (const std::vector<std::size_t>& some : outside)
        all.insert(all.end(), some.begin(), some.end());
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

void rank(std::vector<Finding>& findings, const RowSet& rows, const Shuffled& shuffled) {
    std::vector<Constraint> constraints(findings.size());
    std::ranges::transform(findings, constraints.begin(), &Finding::constraint);
    parallelFor(findings.size(), [&](std::size_t index) {
        Finding& finding = findings[index];
        finding.rowsOn = rowsOn(finding.constraint, rows);
        if (finding.kind == Kind::Equality)
            finding.removes = 1;
        else if (finding.constraint.form.size() == 1)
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
