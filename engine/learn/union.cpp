#include "engine/learn/union.h"

#include "engine/measure/exact.h"

namespace fenceline {

std::vector<Finding> unitedFindings(std::span<const Result> parts, Reporter& reporter) {
    std::vector<Finding> all;
    double rows = 0;
    for (const Result& part : parts)
        rows += static_cast<double>(part.rows);
    for (std::size_t index = 0; index < parts.size(); ++index)
        for (Finding finding : parts[index].findings) {
            const auto hasIt = [&](const Result& part) {
                return std::ranges::count(part.findings, finding.constraint, &Finding::constraint) > 0;
            };
            const bool isCommon =
                std::ranges::all_of(parts, hasIt) &&
                std::ranges::all_of(parts, [&](const Result& part) { return part.findings.size() > 1; });
            finding.constraint.region = isCommon ? 0 : index + 1;
            finding.id = reporter.newId();
            finding.risk *= static_cast<double>(parts[index].rows) / rows;
            if (!isCommon || index == 0)
                all.push_back(std::move(finding));
        }
    // A part that has only the common constraints takes in all the others.
    const auto isEmptyPart = [&](std::size_t region) {
        return std::ranges::none_of(
            all, [region](const Finding& finding) { return finding.constraint.region == region; });
    };
    for (std::size_t region = 1; region <= parts.size(); ++region)
        if (isEmptyPart(region))
            std::erase_if(all, [](const Finding& finding) { return finding.constraint.region > 0; });
    std::ranges::stable_sort(all, {}, [](const Finding& finding) { return finding.constraint.region; });
    return all;
}

void adoptUnion(Result& result, std::span<const Result> parts, const Points& points, Reporter& reporter) {
    result.findings = unitedFindings(parts, reporter);
    const RowList outside = violators(result.constraints(), points);
    for (Finding& finding : result.findings)
        finding.violations = shared(violators(finding.constraint, points), outside).size();
    result.outside = points.tableRows(outside);
    result.setAside = rowNumbers(result.outside);
    const bool hasEstimates =
        std::ranges::all_of(parts, [](const Result& part) { return part.coverage.has_value(); });
    result.coverage = hasEstimates
                          ? std::optional(coverageOf(riskOf(result.findings) + riskOf(result.laws),
                                                     outside.size() + parts.size() - 1, points.rows()))
                          : std::nullopt;
    result.straightBounds.clear();
    result.network.bounds = 0; // The heads that were shown trained on all rows together.
    result.network.boundsFound = 0;
}

} // namespace fenceline
