#include "engine/measure/check.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/data/typing.h"
#include "engine/measure/exact.h"
#include "engine/measure/header_match.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

void requireUnit(const Column& column, const ModelColumn& field) {
    const std::string& own = column.conventions.unit;
    if (const std::string& unit = field.conventions.unit; !own.empty() && own != unit)
        throw Error("The column '{}' is in {}, but the model was learned from numbers {}.", column.name, own,
                    unit.empty() ? "without a unit" : "in " + unit);
}

bool lawsSayWhenBlank(const std::string& name, const NamedConstraints& model) {
    return std::ranges::any_of(model.laws, [&](const Law& law) {
        return std::ranges::any_of(law.tests, [&](const Expression& test) {
            return ((test.is(Operation::Blank) && test.left().isColumn()) || test.tiesBlanks()) &&
                   std::ranges::any_of(columnsOf(test), [&](std::size_t column) {
                       return isAlike(model.fields[column].name, name);
                   });
        });
    });
}

void checkCells(const Column& column, std::size_t position, bool isWholeColumn, Check& result) {
    if (!column.hasGaps() && (column.extent.whole || !isWholeColumn))
        return;
    RowList blanks;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        const double value = column.values[row];
        if (std::isnan(value) && !std::ranges::binary_search(column.valueless, row))
            blanks.push_back(row + 1);
        else if (std::isnan(value) || (isWholeColumn && !isWhole(value)))
            result.misfits.push_back({row + 1, position, !std::isnan(value)});
    }
    if (!lawsSayWhenBlank(column.name, result.model))
        result.incompleteRows = united(result.incompleteRows, blanks);
}

/// The file's own sheets, and for each that it lacks the model's.
Sheets sheetsFor(Check& result) {
    Sheets all = result.table->otherSheets ? *result.table->otherSheets : Sheets();
    for (const Sheet& known : result.model.sheets)
        if (std::ranges::none_of(all, std::bind_front(isAlike, known.name), &Sheet::name)) {
            all.push_back(known);
            result.notes.push_back(fmt::format("The file has no other sheet named '{}', so its rows were "
                                               "checked against the model's copy of it.",
                                               known.name));
        }
    for (const Law& law : result.model.laws)
        for (const Expression& reference : referencesOf(law))
            if (findColumn(&all, reference) == nullptr)
                throw Error("The model needs the column '{}' of the sheet '{}', which the file lacks.",
                            reference.left().name, reference.name);
    return all;
}

/// `used` and `checkedAlready` are places among the model's fields.
void checkLaws(Check& result, const RowList& used, const RowList& checkedAlready) {
    const NamedConstraints& model = result.model;
    Table fields{std::vector<Column>(model.fields.size())};
    parallelFor(used.size(), [&](std::size_t index) {
        const std::size_t field = used[index];
        fields.columns[field] =
            readAs(result.table->columns[result.columns[field].value()], model.fields[field]);
        fields.columns[field].name = model.fields[field].name;
    });
    for (const std::size_t field : except(used, checkedAlready)) {
        const Column& column = fields.columns[field];
        const std::size_t position = result.columns[field].value();
        result.notes.push_back(column.note);
        if (!isQuantity(column.type))
            continue;
        requireUnit(column, model.fields[field]);
        if (!model.fields[field].element.empty())
            checkCells(column, position, true, result);
        else
            for (const std::size_t row : column.valueless)
                result.misfits.push_back({row + 1, position, false, column.type});
    }
    fields.columns.resize(std::max<std::size_t>(fields.columns.size(), 1));
    fields.columns[0].values.resize(result.table->rows(), NAN); // It tells how many rows there are.
    if (!model.sheets.empty())
        fields.otherSheets = std::make_shared<const Sheets>(sheetsFor(result));
    result.fields = std::make_shared<const CodedTable>(std::make_shared<const Table>(std::move(fields)));
    for (std::size_t index = 0; index < model.laws.size(); ++index)
        for (const Fault& fault : tally(model.laws[index], {result.fields}).faults)
            result.lawBreaches.push_back({fault.row + 1, index, fault});
    std::ranges::stable_sort(result.lawBreaches, {}, &LawBreach::row);
}

/// `fields` has the place among the model's of each name that a constraint uses.
void readNumbers(Check& result, const std::map<std::size_t, std::size_t>& fields) {
    const NamedConstraints& model = result.model;
    // A column that no constraint uses need not be there; any other may stand in for it.
    result.positions.resize(model.names.size());
    RowList found;
    std::vector<ModelColumn> wanted;
    for (const auto& [name, field] : fields) {
        found.push_back(result.positions[name] = result.columns[field].value());
        wanted.emplace_back(model.fields[field]).type = ColumnType::Number;
    }
    // What was guessed of the new table does not count: an unheard-of 9999 is a value to check.
    result.table = readAs(result.table, found, wanted);
    for (const auto& [name, field] : fields) {
        const Column& column = result.table->columns[result.positions[name]];
        requireUnit(column, model.fields[field]);
        checkCells(column, result.positions[name], model.whole[name], result);
        result.notes.push_back(column.note);
    }
}

void checkConstraints(Check& result) {
    const Points points = Points::everyRow(result.table, result.positions);
    // Leaving one region is no breach for a row that another takes in.
    std::vector<Constraint> alternatives = result.model.constraints;
    std::erase_if(alternatives, [](const Constraint& each) { return each.region == 0; });
    const RowList inNoRegion = violators(alternatives, points);
    for (std::size_t index = 0; index < result.model.constraints.size(); ++index) {
        const Constraint& constraint = result.model.constraints[index];
        for (const std::size_t row : violators(constraint, points))
            if (constraint.region == 0 || std::ranges::binary_search(inNoRegion, row))
                result.breaches.push_back({row + 1, index});
    }
    parallelStretches(result.breaches.size(), 1024, [&](std::size_t first, std::size_t end) {
        for (Breach& breach : std::span(result.breaches).subspan(first, end - first)) {
            const Constraint& constraint = result.model.constraints[breach.constraint];
            breach.amount = excess(constraint, points, breach.row - 1);
            breach.isAbove =
                points.valueOf(constraint.form, breach.row - 1) > constraint.lower / 2 + constraint.upper / 2;
        }
    });
}

} // namespace

Check check(NamedConstraints model, const std::shared_ptr<const Table>& table) {
    model.whole.resize(model.names.size());
    std::map<std::size_t, std::size_t> fields;
    RowList ofNumbers;
    for (const std::size_t name : usedColumns(model.constraints))
        ofNumbers.push_back(fields[name] = model.fieldOf(model.names[name]));
    std::ranges::sort(ofNumbers);
    std::vector<RowList> lists;
    for (const Law& law : model.laws)
        lists.push_back(columnsOf(law));
    const RowList ofLaws = unitedAll(lists);
    const HeaderMatch match(*table, model.fields, united(ofNumbers, ofLaws));

    Check result{.model = std::move(model), .table = table, .notes = table->notes, .columns = match.columns};
    result.notes.insert(result.notes.end(), match.notes.begin(), match.notes.end());
    readNumbers(result, fields);
    checkConstraints(result);
    if (!result.model.laws.empty())
        checkLaws(result, ofLaws, ofNumbers);
    std::erase(result.notes, "");
    std::ranges::stable_sort(result.breaches, {}, &Breach::row);
    std::ranges::stable_sort(result.misfits, {}, &Misfit::row);
    std::vector<bool> isBroken(table->rows() + 1);
    for (const Breach& breach : result.breaches)
        isBroken[breach.row] = true;
    for (const LawBreach& breach : result.lawBreaches)
        isBroken[breach.row] = true;
    for (const Misfit& misfit : result.misfits)
        isBroken[misfit.row] = true;
    result.brokenRows = std::count(isBroken.begin(), isBroken.end(), true);
    return result;
}

} // namespace fenceline
