#include "engine/data/choice.h"

#include "engine/base/error.h"
#include "engine/data/array_naming.h"
#include "engine/data/row_list.h"
#include "engine/model/text.h"

#include <fmt/ranges.h>

namespace fenceline {

namespace {

/// The cells of arrays get rules of their own, and no bounds.
ColumnChoice withArraysApart(ColumnChoice choice, const Table& table) {
    const RowList cells = cellsOf(findArrays(table, unitedAll(std::array{choice.used, choice.others})));
    std::erase_if(choice.used, [&](std::size_t column) { return std::ranges::binary_search(cells, column); });
    choice.others = united(choice.others, cells);
    return choice;
}

} // namespace

ColumnChoice chooseColumns(const Table& table) {
    ColumnChoice choice{{}, std::vector<std::string>(table.columns.size())};
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        if (column.missing() == table.rows() && (column.element.empty() || isQuantity(column.type)))
            choice.reasons[index] = column.note.empty() ? "empty" : "no values";
        else if (!table.preferred.empty() && std::ranges::count(table.preferred, index) == 0)
            choice.reasons[index] = "not a coordinate";
        else if (column.type != ColumnType::Number)
            choice.others.push_back(index);
        else if (20 * column.extent.count < table.rows())
            choice.reasons[index] = fmt::format("blank in {} of {} rows", column.missing(), table.rows());
        else
            choice.used.push_back(index);
    }
    return withArraysApart(std::move(choice), table);
}

ColumnChoice choiceByType(const Table& table, std::span<const std::size_t> chosen) {
    ColumnChoice choice;
    for (const std::size_t index : chosen)
        (table.columns[index].type == ColumnType::Number ? choice.used : choice.others).push_back(index);
    std::ranges::sort(choice.others);
    return withArraysApart(std::move(choice), table);
}

ColumnChoice namedColumns(const Table& table, std::span<const std::string> names) {
    ColumnChoice choice;
    // The cells of an array that is named as a whole stay an array.
    const RowList cells = cellsOf(findArrays(table, firstRows(table.columns.size())));
    for (const std::size_t index : findColumnsOrArrays(table, names)) {
        const Column& column = table.columns[index];
        const bool staysCell = std::ranges::binary_search(cells, index) && !findName(names, column.name);
        (!staysCell && (column.isNumeric() || column.type == ColumnType::Number) ? choice.used
                                                                                 : choice.others)
            .push_back(index);
    }
    std::ranges::sort(choice.others);
    return choice;
}

std::vector<std::size_t> findColumnsOrArrays(const Table& table, std::span<const std::string> names) {
    std::vector<std::string> rest(names.begin(), names.end());
    RowList cells;
    for (const Array& array : markedArrays(table))
        if (std::ranges::count(table.columns, array.name, &Column::name) == 0 &&
            std::erase(rest, array.name) > 0)
            cells.insert(cells.end(), array.columns.begin(), array.columns.end());
    RowList found = findColumns(table, rest);
    std::ranges::copy_if(cells, std::back_inserter(found),
                         [named = found](std::size_t cell) { return std::ranges::count(named, cell) == 0; });
    return found;
}

std::vector<std::size_t> findColumns(const Table& table, std::span<const std::string> names) {
    const std::vector<std::string> known = table.names();
    const std::vector<std::optional<std::size_t>> places = findNames(known, names);
    std::vector<std::size_t> found;
    std::vector<bool> isFound(known.size());
    for (const std::string& name : names) {
        const std::optional<std::size_t> index = places[found.size()];
        if (!index)
            throw Error("There is no column named '{}'. The columns are: {}.", name, fmt::join(known, ", "));
        if (isFound[*index])
            throw Error("The column '{}' is named twice.", name);
        isFound[*index] = true;
        found.push_back(*index);
    }
    return found;
}

std::vector<std::optional<std::size_t>> matchColumns(const Table& table,
                                                     std::span<const ModelColumn> fields) {
    std::vector<std::string> wanted(fields.size());
    std::ranges::transform(fields, wanted.begin(), &ModelColumn::name);
    const std::vector<std::string> names = table.names();
    std::vector<std::optional<std::size_t>> places = findNames(names, wanted);
    // A column that has its exact name is no other field's, whatever the letter case.
    const std::vector<std::optional<std::size_t>> owners =
        findNames(wanted, fields.empty() ? Names() : names);
    for (std::size_t field = 0; field < fields.size(); ++field)
        if (places[field] && owners[*places[field]] != field)
            places[field].reset();
    // MiniZinc's JSON does not say where indices start.
    const std::vector<Array> arrays = fields.empty() ? std::vector<Array>() : arraysNamed(names);
    for (const Array& known : arraysNamed(wanted))
        for (const Array& array : arrays)
            if (array.name == known.name && array.shape == known.shape)
                for (std::size_t place = 0; place < array.columns.size(); ++place)
                    places[known.columns[place]] = array.columns[place];
    return places;
}

} // namespace fenceline
