#include "engine/study/row_reasons.h"

#include "engine/measure/exact.h"

namespace fenceline {

RowReasons::RowReasons(Result result, Points points, Reviser& reviser)
    : result_(std::move(result)), points_(std::move(points)),
      rows_(united(result_.outside, result_.misfitRows)) {
    for (const Finding& finding : result_.laws)
        if (finding.violations > 0)
            laws_.push_back({&finding, reviser.tallyOf(finding.law), {*finding.law, *result_.table}});
}

std::vector<Reason> RowReasons::of(std::size_t row) const {
    std::vector<Reason> reasons;
    if (!std::ranges::binary_search(rows_, row))
        return reasons;
    const CodedTable& table = *result_.table;
    const bool hasMisfit = std::ranges::binary_search(result_.misfitRows, row);
    for (std::size_t index = 0; hasMisfit && index < table.names().size(); ++index)
        if (const Column& column = table[index];
            isQuantity(column.type) && std::ranges::binary_search(column.valueless, row))
            reasons.push_back(
                {fmt::format("{} is a {}", quotedName(column.name), name(column.type)), {index}});
    for (const auto& [finding, tally, tests] : laws_)
        if (const Fault* fault = tally->find(row)) {
            reasons.push_back(reasonFor(*fault, *finding->law, tests, table));
            if (const std::string& words = finding->gloss.empty() ? finding->wording : finding->gloss;
                !words.empty())
                reasons.back().broken = words;
        }
    const std::optional<std::size_t> place = points_.rowAt(row);
    for (const Finding& finding : result_.findings)
        if (place && finding.violations > 0 && breaks(finding.constraint, points_, *place))
            reasons.push_back({result_.textOf(finding), columnsOf(points_.toTable(finding.constraint.form))});
    return reasons;
}

bool RowReasons::blames(std::size_t row, std::size_t column) const {
    return std::ranges::any_of(
        of(row), [column](const Reason& reason) { return std::ranges::count(reason.columns, column) > 0; });
}

} // namespace fenceline
