#include "engine/measure/check.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/data/choice.h"
#include "engine/measure/exact.h"

#include <set>

namespace fenceline {

Check check(NamedConstraints model, const std::shared_ptr<const Table>& table) {
    // A column that no constraint uses need not be there; any other may stand in for it.
    std::vector<std::size_t> positions(model.names.size());
    std::set<std::size_t> used;
    for (const Constraint& constraint : model.constraints)
        for (const std::size_t column : columnsOf(constraint.form))
            used.insert(column);
    std::vector<std::string> needed;
    needed.reserve(used.size());
    for (const std::size_t column : used)
        needed.push_back(model.names[column]);
    const std::vector<std::size_t> found = findColumns(*table, needed);
    auto next = found.begin();
    for (const std::size_t column : used) {
        positions[column] = *next++;
        if (const Column& cells = table->columns[positions[column]];
            !cells.isNumeric() && !cells.texts.empty())
            throw Error("The column '{}' does not hold numbers.", model.names[column]);
    }

    Check result{std::move(model), table};
    for (std::size_t row = 0; row < table->rows(); ++row)
        if (std::ranges::any_of(found, [&](std::size_t position) {
                return std::isnan(table->columns[position].values[row]);
            }))
            result.incompleteRows.push_back(row + 1);
    const Points points = Points::everyRow(table, positions);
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
    for (std::size_t index = 0; index < result.breaches.size(); ++index)
        result.brokenRows +=
            index == 0 || result.breaches[index].row != result.breaches[index - 1].row ? 1 : 0;
    return result;
}

} // namespace fenceline
