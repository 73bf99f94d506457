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
    result.incompleteRows = united(result.incompleteRows, blanks);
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
    std::ranges::stable_sort(result.breaches, {}, &Breach::row);
    std::ranges::stable_sort(result.misfits, {}, &Misfit::row);
    std::vector<bool> isBroken(table->rows() + 1);
    for (const Breach& breach : result.breaches)
        isBroken[breach.row] = true;
    for (const Misfit& misfit : result.misfits)
        isBroken[misfit.row] = true;
    result.brokenRows = std::count(isBroken.begin(), isBroken.end(), true);
    return result;
}

} // namespace fenceline
