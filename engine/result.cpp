#include "engine/result.h"

#include <array>

namespace fenceline {

std::string_view name(Kind kind) {
    constexpr std::array names{"equality", "rule", "envelope", "range", "candidate", "given"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name(Origin origin) {
    constexpr std::array names{"network head", "gap search",   "rule search",    "column range",
                               "user",         "curve search", "infeasible rows"};
    return names.at(static_cast<std::size_t>(origin));
}

std::vector<Constraint> Result::constraints() const {
    std::vector<Constraint> all;
    all.reserve(findings.size());
    for (const Finding& finding : findings)
        all.push_back(finding.constraint);
    return all;
}

NamedConstraints Result::model() const {
    return {columns, constraints(), wholeColumns(extents), missingCodes, units};
}

const Finding* Result::find(std::size_t id) const {
    const auto found = std::ranges::find(findings, id, &Finding::id);
    return found == findings.end() ? nullptr : &*found;
}

void Result::judge(std::span<const Example> infeasible) {
    const std::vector<Constraint> all = constraints();
    infeasibleRows = infeasible.size();
    admitted.clear();
    for (const Example& example : infeasible)
        if (holdAt(all, example.point))
            admitted.push_back(example.row);
}

bool Result::isStraight() const {
    return areLinear(constraints()) && isLinear(objective.value_or(Objective()).form);
}

bool Result::uses(std::size_t column) const {
    return std::ranges::any_of(findings, [&](const Finding& finding) {
        return std::ranges::count(columnsOf(finding.constraint.form), column) > 0;
    });
}

Result blankResult(const Points& points, const Options& options) {
    return {options,       points.names(),        points.extents(), points.positions(),
            points.rows(), points.missingCodes(), points.units(),   points.misfitRows()};
}

} // namespace fenceline
