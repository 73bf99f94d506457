#include "engine/result.h"

#include <array>

namespace fenceline {

std::string_view name(Kind kind) {
    constexpr std::array names{"candidate"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<Constraint> Result::constraints() const {
    std::vector<Constraint> all;
    all.reserve(findings.size());
    for (const Finding& finding : findings)
        all.push_back(finding.constraint);
    return all;
}

} // namespace fenceline
