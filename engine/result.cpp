#include "engine/result.h"

#include <array>

namespace fenceline {

std::string_view name(Kind kind) {
    constexpr std::array names{"equality", "rule", "envelope", "range", "candidate", "given"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name(Origin origin) {
    constexpr std::array names{"network head", "gap search", "rule search", "column range", "user"};
    return names.at(static_cast<std::size_t>(origin));
}

std::vector<Constraint> Result::constraints() const {
    std::vector<Constraint> all;
    all.reserve(findings.size());
    for (const Finding& finding : findings)
        all.push_back(finding.constraint);
    return all;
}

const Finding* Result::find(std::size_t id) const {
    const auto found = std::ranges::find(findings, id, &Finding::id);
    return found == findings.end() ? nullptr : &*found;
}

bool Result::uses(std::size_t column) const {
    return std::ranges::any_of(findings, [&](const Finding& finding) {
        return std::ranges::count(finding.constraint.form, column, &Term::column) > 0;
    });
}

Result blankResult(const Points& points, const Options& options) {
    return {options, points.names(), points.extents(), points.positions(), points.rows()};
}

} // namespace fenceline
