#include "engine/check/own_solutions.h"

#include "engine/data/choice.h"
#include "engine/data/typing.h"
#include "engine/export/minizinc_names.h"
#include "engine/model/cell_index.h"

namespace fenceline {
namespace {

/// Empty if it is no name of the export's.
std::string wordFor(const std::string& identifier, const NamedConstraints& model) {
    if (const auto listed = model.miniZincWords.find(identifier); listed != model.miniZincWords.end())
        return listed->second;
    return identifier.starts_with("v_") ? identifier.substr(2) : "";
}

Column translated(const Column& variable, const Column* isBlank, const ModelColumn& field,
                  const NamedConstraints& model) {
    Column column{.name = field.name, .conventions = {.isTimeAlone = field.conventions.isTimeAlone}};
    for (std::size_t row = 0; row < variable.values.size(); ++row) {
        const double value = variable.values[row];
        if (isBlank != nullptr && isBlank->values[row] == 1)
            column.append("");
        else if (!isQuantity(field.type))
            column.append(wordFor(variable.cell(row), model));
        else if (field.type == ColumnType::Date && std::abs(value) < firstSerialPast9999)
            column.append(column.dateLabel(value));
        else
            column.append(variable.cell(row));
    }
    return column;
}

/// A solver computes in doubles, and goes to the very edge of the room that the export leaves for that.
double withSolversRoom(double tolerance, double size) {
    return roundToDigits(tolerance + decimal(1, std::max(decade(size) - 10, -6)), 12);
}

} // namespace

std::optional<Table> asOwnSolutions(const Table& table, const NamedConstraints& model) {
    const auto isVariable = [](const Column& column) {
        return column.name.starts_with("v_") || column.name.starts_with('_');
    };
    if (!std::ranges::all_of(table.columns, isVariable) ||
        std::ranges::any_of(matchColumns(table, model.fields), &std::optional<std::size_t>::has_value))
        return std::nullopt;
    Table variables{std::vector<Column>(table.columns.size())};
    std::map<std::string, const Column*> byWord;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const std::string& name = table.columns[index].name;
        const std::optional<CellName> cell = cellName(name);
        variables.columns[index].name =
            cell ? CellName{wordFor(cell->array, model), cell->indices}.text() : wordFor(name, model);
        byWord[variables.columns[index].name] = &table.columns[index];
    }
    std::vector<ModelColumn> cells = model.fields;
    for (ModelColumn& cell : cells)
        cell.name = cell.element.empty() || byWord.contains(cell.name) ? cell.name : cell.element;
    const std::vector<std::optional<std::size_t>> places = matchColumns(variables, cells);
    std::vector<Column> columns;
    for (std::size_t field = 0; field < cells.size(); ++field)
        if (const std::optional<std::size_t> place = places[field])
            columns.push_back(translated(table.columns[*place],
                                         byWord[cells[field].name + std::string(blankFlagEnding)],
                                         model.fields[field], model));
    if (columns.empty())
        return std::nullopt;
    Table solutions = typed(makeTable(std::move(columns), table.notes), {});
    solutions.notes.emplace_back("Read these as solutions of the model's MiniZinc export.");
    return solutions;
}

void keepWhatSolutionsShow(NamedConstraints& model, const Table& solutions) {
    RowList fields(model.names.size());
    std::ranges::transform(model.names, fields.begin(), std::bind_front(&NamedConstraints::fieldOf, &model));
    const std::vector<std::optional<std::size_t>> places = matchColumns(solutions, model.fields);
    const auto sizeAt = [&](std::size_t field) {
        const Extent extent = places[field] ? solutions.columns[*places[field]].extent : Extent();
        return extent.count > 0 ? extent.magnitude() : 0;
    };
    for (Constraint& constraint : model.constraints) {
        double size = 0;
        for (const std::size_t name : columnsOf(constraint.form))
            size = std::max(size, sizeAt(fields[name]));
        if (constraint.form.size() > 1 || constraint.tolerance > 0 || !isLinear(constraint.form))
            constraint.tolerance = withSolversRoom(constraint.tolerance, size);
    }
    for (Law& law : model.laws) {
        for (Expression& test : law.tests)
            if (test.computes() && !test.isRelative && test.relation != Relation::Less &&
                test.relation < Relation::More)
                test.tolerance =
                    withSolversRoom(test.tolerance, sizeAt(std::ranges::max(columnsOf(test), {}, sizeAt)));
        std::erase_if(law.tests, [&](const Expression& test) {
            return test.operation == Operation::Blank && test.isNegated() && test.left().isColumn() &&
                   !places[test.left().column];
        });
        if (!law.isAboutOneRow())
            law = {};
    }
}

} // namespace fenceline
