#include "engine/result/finding.h"

#include <array>

namespace fenceline {

std::string_view name(Kind kind) {
    constexpr std::array names{"equality",  "rule",  "envelope", "range",
                               "candidate", "given", "supposed", "blend"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name(Origin origin) {
    constexpr std::array names{"network head", "gap search",   "rule search",     "column range",
                               "user",         "curve search", "infeasible rows", "refinement"};
    return names.at(static_cast<std::size_t>(origin));
}

Section sectionOf(const Finding& finding) {
    // The user's own, and the lines of a network or a region, stay in sight.
    if (finding.kind > Kind::Range || finding.isPinned || finding.constraint.region > 0)
        return Section::Laws;
    if (finding.kind == Kind::Range)
        return Section::EachColumn;
    if (finding.law ? finding.law->isAboutSingleColumns() : columnsOf(finding.constraint.form).size() == 1)
        return Section::EachColumn;
    return finding.kind == Kind::Envelope ? Section::Envelopes : Section::Laws;
}

double riskOf(std::span<const Finding> findings) {
    double risk = 0;
    for (const Finding& finding : findings)
        risk += finding.risk;
    return risk;
}

} // namespace fenceline
