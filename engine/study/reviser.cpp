#include "engine/study/reviser.h"

#include "engine/base/parallel.h"
#include "engine/data/row_list.h"
#include "engine/geometry/contradiction.h"
#include "engine/measure/exact.h"
#include "engine/measure/slack.h"
#include "engine/model/number.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

/// A given constraint was not fitted to the rows, so it will refuse the same share of new ones as it does of
/// them.
double revisedCoverage(double coverage, const Result& learned, const Result& chosen) {
    const auto rows = static_cast<double>(learned.rows);
    const double moreOutside =
        static_cast<double>(chosen.outside.size()) - static_cast<double>(learned.setAside.size());
    const double inside = 100 * (1 - static_cast<double>(chosen.outside.size()) / rows);
    const double estimate =
        coverage + 100 * (riskOf(learned.findings) + riskOf(learned.laws) - riskOf(chosen.findings) -
                          riskOf(chosen.laws) - moreOutside / rows);
    return std::floor(10 * std::clamp(estimate, 0.0, std::max(inside * rows / (rows + 1), 0.0)) + 1e-6) / 10;
}

} // namespace

Reviser::Reviser(Points points, std::vector<Example> infeasible, TablePart part)
    : breaking(points, violators), tight(points, tightRows), points_(std::move(points)),
      infeasible_(std::move(infeasible)), part_(std::move(part)) {}

std::shared_ptr<const LawTally> Reviser::tallyOf(const std::shared_ptr<const Law>& law) {
    std::shared_ptr<const LawTally>& known = tallies_[law];
    return known ? known : known = std::make_shared<const LawTally>(tally(*law, part_));
}

RowList Reviser::reviseLaws(Result& model, const Edits& edits) {
    std::erase_if(tallies_, [](const auto& entry) { return entry.first.use_count() == 1; });
    std::vector<Finding> laws = edits.lawsOn(points_, part_);
    for (Finding& finding : laws) {
        finding.violations = tallyOf(finding.law)->faults.size();
        finding.applies = tallyOf(finding.law)->applies;
    }
    std::ranges::copy_if(model.laws, std::back_inserter(laws),
                         [&](const Finding& finding) { return !edits.deleted.contains(finding.id); });
    model.laws = std::move(laws);
    std::vector<RowList> broken;
    for (const Finding& finding : model.laws)
        if (finding.violations > 0 && !edits.switchedOff.contains(finding.id))
            broken.push_back(tallyOf(finding.law)->rows());
    return unitedAll(broken);
}

Result Reviser::revise(const Result& learned, const Edits& edits) {
    Result model = learned;
    model.table = part_.table;
    model.points = points_;
    model.part = part_;
    model.misfitRows = united(learned.misfitRows, misfitRows(part_));
    const RowList lawless = reviseLaws(model, edits);
    model.findings = edits.ownOn(points_);
    const std::vector<Constraint> own = model.constraints();
    parallelFor(2, [&](std::size_t cache) { (cache == 0 ? breaking : tight).prepare(own); });
    for (Finding& finding : model.findings) {
        finding.violations = breaking.of(finding.constraint).size();
        finding.rowsOn = tight.of(finding.constraint).size();
    }
    if (const std::size_t dormant =
            edits.own.size() - model.findings.size() - edits.lawsOn(points_, part_).size();
        dormant > 0)
        model.notes.push_back(
            fmt::format("Left out {} of yours on columns that are not chosen, or have changed.",
                        counted(dormant, "constraint")));
    std::ranges::copy_if(learned.findings, std::back_inserter(model.findings),
                         [&](const Finding& finding) { return !edits.deleted.contains(finding.id); });
    for (Finding& finding : model.findings)
        finding.applies = points_.rowsWith(columnsOf(finding.constraint.form));
    model.goal.objective = edits.objectiveOn(points_);
    model.goal.supposed = edits.supposedOn(points_, part_);
    model.goal.leeway = edits.leeway;
    // An optimum that ignored a condition would answer another question.
    if (model.goal.objective && model.goal.supposed.size() < edits.supposed.size()) {
        model.goal.objective.reset();
        model.notes.emplace_back(
            "There is no optimum, as a condition needs a column that is not chosen, or has changed.");
    }

    Result chosen = chosenFindings(model, edits.switchedOff);
    std::vector<Constraint> broken;
    for (const Finding& finding : chosen.findings)
        if (finding.violations > 0 || finding.constraint.region > 0)
            broken.push_back(finding.constraint);
    breaking.prepare(broken);
    chosen.outside =
        rowsOutside(broken, [this](const Constraint& constraint) { return breaking.of(constraint); });
    for (Finding& finding : model.findings)
        if (finding.constraint.region > 0)
            finding.violations = shared(breaking.of(finding.constraint), chosen.outside).size();
    chosen.judge(infeasible_);
    model.labels.infeasible = chosen.labels.infeasible;
    model.labels.admitted = chosen.labels.admitted;
    const bool leavesNoPoint = chosen.outside.size() == points_.rows();
    chosen.outside = united(chosen.outside, lawless);
    if (learned.coverage &&
        (chosen.constraints() != learned.constraints() ||
         !std::ranges::equal(chosen.laws, learned.laws, {}, &Finding::law, &Finding::law)))
        model.coverage = revisedCoverage(*learned.coverage, learned, chosen);
    if (leavesNoPoint)
        for (const std::size_t index : contradiction(chosen.constraints(), chosen.extents))
            model.contradiction.push_back(chosen.findings[index].id);
    model.outside = std::move(chosen.outside);
    return model;
}

Result chosenFindings(Result result, const std::set<std::size_t>& switchedOff) {
    for (std::vector<Finding>* some : {&result.findings, &result.laws})
        std::erase_if(*some, [&](const Finding& finding) { return switchedOff.contains(finding.id); });
    return result;
}

} // namespace fenceline
