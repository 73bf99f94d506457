#include "engine/result.h"

#include <fmt/core.h>

#include <array>

namespace fenceline {

std::string_view name(Kind kind) {
    constexpr std::array names{"equality", "rule", "envelope", "range", "candidate", "given"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name(Origin origin) {
    constexpr std::array names{"network head", "gap search",   "rule search",     "column range",
                               "user",         "curve search", "infeasible rows", "refinement"};
    return names.at(static_cast<std::size_t>(origin));
}

std::string stepText(const Snapshot& snapshot, std::size_t epochs) {
    constexpr std::array names{"",
                               "Resting the heads on the rows",
                               "Snapping the numbers",
                               "Keeping lines that pay",
                               "Searching for rules",
                               "Fitting curves",
                               "Trying rows held out",
                               "Proving the bounds",
                               "Splitting into regions"};
    return snapshot.stage == Stage::Training ? fmt::format("Epoch {} of {}", snapshot.epoch, epochs)
                                             : names.at(static_cast<std::size_t>(snapshot.stage));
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

Result blankResult(const Points& points, const Options& options) {
    return {options,       points.names(),        points.extents(), points.positions(),
            points.rows(), points.missingCodes(), points.units(),   points.misfitRows()};
}

} // namespace fenceline
