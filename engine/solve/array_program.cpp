#include "engine/solve/array_program.h"

#include "engine/geometry/domain.h"
#include "engine/geometry/lp.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

/// The column of the table that stands alone on the left of an equation.
std::optional<std::size_t> computedBy(const IndexedRule& rule) {
    const Expression& test = rule.slices[0].test;
    const bool isDefinition = rule.slices.size() == 1 && test.operation == Operation::Compare &&
                              test.operands.size() == 2 && test.relation == Relation::Equal &&
                              test.left().isColumn();
    return isDefinition ? std::optional<std::size_t>(test.left().column) : std::nullopt;
}

} // namespace

std::optional<ArrayProgram> ArrayProgram::on(const Result& result, const RowList& columns) {
    Result model = result;
    std::ranges::copy_if(result.goal.supposed, std::back_inserter(model.laws),
                         [](const Finding& condition) { return condition.law != nullptr; });
    const ArrayVariables all(model);
    if (std::ranges::none_of(
            columns, [&](std::size_t column) { return all.names.contains(result.positions[column]); }))
        return std::nullopt;
    ArrayProgram program;
    program.result_ = &result;
    for (std::size_t place = 0; place < result.positions.size(); ++place)
        if (std::ranges::any_of(all.rules, [&](const Finding* rule) {
                return computedBy(*rule->law->overArrays()) == result.positions[place];
            }))
            program.computed_.push_back(place);
    std::erase_if(model.findings, std::bind_front(&ArrayProgram::supersedes, &program));
    const Linearised straight(model, boxOf(model));
    program.variables_ = straight.variables;
    for (const Linearised::Rule& rule : straight.rules)
        program.rows_.insert(program.rows_.end(), rule.rows.begin(), rule.rows.end());
    for (const ArrayVariables::Declared& each : all.arrays)
        program.arrays_.push_back(each.array);
    for (const auto& [label, member] : all.labels)
        program.labels_.push_back(label);
    return program;
}

bool ArrayProgram::supersedes(const Finding& finding) const {
    return finding.describes() && !shared(columnsOf(finding.constraint.form), computed_).empty();
}

Optimum ArrayProgram::maximise(const Form& goal, std::span<const Constraint> constraints,
                               bool keepsWhole) const {
    std::vector<HalfSpace> sides = halfSpaces(rows_);
    std::ranges::move(halfSpaces(constraints), std::back_inserter(sides));
    LinearProgram program(variables_.size(), sides);
    program.allowSeconds(5);
    for (std::size_t index = 0; index < variables_.size(); ++index) {
        const bool isColumn = index < result_->columns.size();
        if (!isColumn)
            program.bound(index, variables_[index].low, variables_[index].high);
        if (keepsWhole && (!isColumn || result_->extents[index].whole))
            program.requireWhole(index);
    }
    return program.maximise(goal);
}

std::vector<Constraint> ArrayProgram::reaches() const {
    std::vector<Constraint> all;
    for (const std::size_t column : computed_)
        if (const Constraint reach{{{column, 1}},
                                   std::floor(1e-6 - maximise({{column, -1}}, {}, false).value) + 0.0,
                                   std::ceil(maximise({{column, 1}}, {}, false).value - 1e-6) + 0.0};
            std::isfinite(reach.upper - reach.lower))
            all.push_back(reach);
    return all;
}

Answer ArrayProgram::solve(const Form& goal, std::span<const Constraint> constraints) const {
    Answer answer{{}, Warrant::Arrays};
    if (!isLinear(goal) || !areLinear(constraints) || !regionsOf(constraints).empty())
        return answer;
    const Optimum optimum = maximise(goal, constraints, true);
    answer.solution = solutionOf(optimum, std::vector<Extent>(result_->columns.size(), {.min = 0, .max = 1}));
    std::size_t variable = result_->columns.size();
    for (const Array& array : answer.hasPoint() ? std::span(arrays_) : std::span<const Array>())
        for (const std::size_t column : array.columns) {
            const double value = std::round(optimum.point[variable++]) + 0.0;
            answer.cells[column] =
                array.hasLabels ? labels_[static_cast<std::size_t>(value) - 1] : numberText(value);
        }
    return answer;
}

} // namespace fenceline
