#include "engine/measure/check.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/data/choice.h"
#include "engine/data/typing.h"
#include "engine/measure/exact.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

void requireUnit(const Column& column, const std::string& unit) {
    if (!column.unit.empty() && column.unit != unit)
        throw Error("The column '{}' is in {}, but the model was learned from numbers {}.", column.name,
                    column.unit, unit.empty() ? "without a unit" : "in " + unit);
}

bool lawsSayWhenBlank(const std::string& name, const NamedConstraints& model) {
    return std::ranges::any_of(model.laws, [&](const Law& law) {
        return std::ranges::any_of(law.tests, [&](const Test& test) {
            return test.type == Test::Type::Blank && isAlike(model.fields[test.left.column].name, name);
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

void checkLaws(Check& result, std::span<const std::size_t> checkedAlready) {
    const NamedConstraints& model = result.model;
    std::vector<RowList> lists;
    for (const Law& law : model.laws)
        lists.push_back(columnsOf(law));
    const RowList used = unitedAll(lists);
    std::vector<std::string> needed;
    for (const std::size_t field : used)
        needed.push_back(model.fields[field].name);
    const std::vector<std::size_t> found = findColumns(*result.table, needed);
    Table fields{std::vector<Column>(model.fields.size())};
    parallelFor(used.size(), [&](std::size_t index) {
        fields.columns[used[index]] = readAs(result.table->columns[found[index]], model.fields[used[index]]);
    });
    for (std::size_t index = 0; index < used.size(); ++index)
        if (const Column& column = fields.columns[used[index]];
            isQuantity(column.type) && std::ranges::count(checkedAlready, found[index]) == 0) {
            requireUnit(column, model.fields[used[index]].unit);
            if (!model.fields[used[index]].element.empty())
                checkCells(column, found[index], true, result);
            else
                for (const std::size_t row : column.valueless)
                    result.misfits.push_back({row + 1, found[index], false, column.type});
        }
    fields.columns.resize(std::max<std::size_t>(fields.columns.size(), 1));
    fields.columns[0].values.resize(result.table->rows(), NAN); // It tells how many rows there are.
    result.fields = std::make_shared<const CodedTable>(std::make_shared<const Table>(std::move(fields)));
    for (std::size_t index = 0; index < model.laws.size(); ++index)
        for (const Fault& fault : tally(model.laws[index], {result.fields}).faults)
            result.lawBreaches.push_back({fault.row + 1, index, fault});
    std::ranges::stable_sort(result.lawBreaches, {}, &LawBreach::row);
}

} // namespace

Check check(NamedConstraints model, const std::shared_ptr<const Table>& table) {
    model.whole.resize(model.names.size());
    model.missingCodes.resize(model.names.size());
    model.units.resize(model.names.size());
    const std::vector<std::size_t> used = usedColumns(model.constraints);
    std::vector<std::string> needed;
    std::vector<std::vector<double>> codes;
    for (const std::size_t column : used) {
        needed.push_back(model.names[column]);
        codes.push_back(model.missingCodes[column]);
    }
    const std::vector<std::size_t> found = findColumns(*table, needed);
    // What was guessed of the new table does not count: an unheard-of 9999 is a value to check.
    Check result{std::move(model), withNumbers(table, found, codes)};
    // A column that no constraint uses need not be there; any other may stand in for it.
    std::vector<std::size_t> positions(result.model.names.size());
    for (std::size_t index = 0; index < used.size(); ++index) {
        positions[used[index]] = found[index];
        requireUnit(table->columns[found[index]], result.model.units[used[index]]);
        checkCells(result.table->columns[found[index]], found[index], result.model.whole[used[index]],
                   result);
    }
    const Points points = Points::everyRow(result.table, positions);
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
    if (!result.model.laws.empty())
        checkLaws(result, found);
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
