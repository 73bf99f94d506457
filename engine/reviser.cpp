#include "engine/reviser.h"

#include "engine/data/row_list.h"
#include "engine/geometry/contradiction.h"
#include "engine/model/exact.h"
#include "engine/model/number.h"
#include "engine/model/slack.h"

#include <fmt/core.h>

namespace fenceline {
namespace {

double riskOf(const Result& result) {
    double risk = 0;
    for (const Finding& finding : result.findings)
        risk += finding.risk;
    return risk;
}

/// A given constraint was not fitted to the rows, so it will refuse the same share of new ones as it does of
/// them.
double revisedCoverage(double coverage, const Result& learned, const Result& chosen) {
    const auto rows = static_cast<double>(learned.rows);
    const double moreOutside =
        static_cast<double>(chosen.outside.size()) - static_cast<double>(learned.setAside.size());
    const double inside = 100 * (1 - static_cast<double>(chosen.outside.size()) / rows);
    const double estimate = coverage + 100 * (riskOf(learned) - riskOf(chosen) - moreOutside / rows);
    return std::floor(10 * std::clamp(estimate, 0.0, std::max(inside * rows / (rows + 1), 0.0)) + 1e-6) / 10;
}

} // namespace

const Reviser::Rows& Reviser::rowsOf(const Constraint& constraint) {
    constexpr std::size_t mostRowsKept = 8'000'000;
    const auto known = std::ranges::find(measured_, constraint, &std::pair<Constraint, Rows>::first);
    if (known != measured_.end()) {
        measured_.splice(measured_.begin(), measured_, known);
        return known->second;
    }
    std::size_t held = 0;
    std::erase_if(measured_, [&](const auto& entry) {
        held += 4000 + entry.second.breaking.size() + entry.second.tight.size();
        return held > mostRowsKept;
    });
    Rows rows{points_.tableRows(violators(constraint, points_)),
              points_.tableRows(tightRows(constraint, points_))};
    return measured_.emplace_front(constraint, std::move(rows)).second;
}

Result Reviser::revise(const Result& learned, const Edits& edits) {
    Result model = learned;
    model.findings = edits.ownOn(points_);
    for (Finding& finding : model.findings) {
        const Rows& rows = rowsOf(finding.constraint);
        finding.violations = rows.breaking.size();
        finding.rowsOn = rows.tight.size();
    }
    if (const std::size_t dormant = edits.own.size() - model.findings.size(); dormant > 0)
        model.notes.push_back(fmt::format("Left out {} of yours on columns that are not chosen.",
                                          counted(dormant, "constraint")));
    std::ranges::copy_if(learned.findings, std::back_inserter(model.findings),
                         [&](const Finding& finding) { return !edits.deleted.contains(finding.id); });
    model.objective = edits.objectiveOn(points_);

    Result chosen = chosenFindings(model, edits.switchedOff);
    const auto breaking = [&](const Constraint& constraint) {
        const Finding& finding = *std::ranges::find(chosen.findings, constraint, &Finding::constraint);
        return finding.violations > 0 || constraint.region > 0 ? rowsOf(constraint).breaking : RowList();
    };
    chosen.outside = infeasibleRows(chosen.constraints(), breaking);
    for (Finding& finding : model.findings)
        if (finding.constraint.region > 0)
            finding.violations = shared(rowsOf(finding.constraint).breaking, chosen.outside).size();
    chosen.judge(infeasible_);
    model.infeasibleRows = chosen.infeasibleRows;
    model.admitted = chosen.admitted;
    if (learned.coverage && chosen.constraints() != learned.constraints())
        model.coverage = revisedCoverage(*learned.coverage, learned, chosen);
    if (chosen.outside.size() == points_.rows())
        for (const std::size_t index : contradiction(chosen.constraints(), chosen.extents))
            model.contradiction.push_back(chosen.findings[index].id);
    model.outside = std::move(chosen.outside);
    return model;
}

Result chosenFindings(Result result, const std::set<std::size_t>& switchedOff) {
    std::erase_if(result.findings, [&](const Finding& finding) { return switchedOff.contains(finding.id); });
    return result;
}

} // namespace fenceline
