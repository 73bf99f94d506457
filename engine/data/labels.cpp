#include "engine/data/labels.h"

#include "engine/base/error.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

namespace fenceline {

RowMarks marksFromLabels(const Column& labels, const std::optional<std::string>& feasible) {
    const std::optional<double> number = parseNumber(feasible.value_or(""));
    const std::vector<std::string> yes =
        feasible ? std::vector{*feasible, number ? numberText(*number) : *feasible}
                 : std::vector<std::string>{"1", "true", "yes"};
    const std::vector<std::string> no{"0", "false", "no"};
    RowMarks marks;
    for (std::size_t row = 0; row < labels.values.size(); ++row) {
        const std::string label = labels.label(row);
        if (std::ranges::any_of(yes, [&](const std::string& each) { return isAlike(each, label); }))
            continue;
        if (!label.empty() && !feasible && !findName(no, label))
            throw Error(
                "The label '{0}' in row {1} of '{2}' is none of 1, true, yes, 0, false and no. Name the "
                "label that means feasible, as in '{2}=LABEL'.",
                label, row + 1, labels.name);
        (label.empty() ? marks.excluded : marks.infeasible).push_back(row);
    }
    if (marks.withheld().size() == labels.values.size())
        throw Error("No row of '{}' has the label {}, so none is feasible.", labels.name,
                    feasible ? "'" + *feasible + "'" : "1, true or yes");
    return marks;
}

std::vector<Example> infeasibleExamples(const Table& table, std::span<const std::size_t> columns,
                                        const RowMarks& marks) {
    const bool hasArrays =
        std::ranges::any_of(table.columns, [](const Column& column) { return !column.element.empty(); });
    std::vector<Example> examples;
    for (const std::size_t row : except(marks.infeasible, marks.excluded)) {
        Example example{row};
        example.point.reserve(columns.size());
        for (const std::size_t column : columns)
            example.point.push_back(table.columns[column].values[row]);
        if (hasArrays || !std::ranges::all_of(example.point, [](double cell) { return std::isnan(cell); }))
            examples.push_back(std::move(example));
    }
    return examples;
}

} // namespace fenceline
