#include "engine/result.h"

#include <array>

namespace fenceline {

std::string_view name(Kind kind) {
    constexpr std::array names{"equality", "rule", "envelope", "range", "candidate"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name(Origin origin) {
    constexpr std::array names{"network head", "gap search", "rule search", "column range"};
    return names.at(static_cast<std::size_t>(origin));
}

std::vector<Constraint> Result::constraints() const {
    std::vector<Constraint> all;
    all.reserve(findings.size());
    for (const Finding& finding : findings)
        all.push_back(finding.constraint);
    return all;
}

} // namespace fenceline
