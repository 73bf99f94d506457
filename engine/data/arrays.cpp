#include "engine/data/arrays.h"

#include "engine/model/indexed.h"

#include <fmt/ranges.h>

#include <numeric>

namespace fenceline {
namespace {

using Cells = std::map<std::vector<int>, std::size_t>;

std::optional<Array> arrayOf(const std::string& name, const Cells& cells) {
    const std::vector<int>& last = cells.rbegin()->first;
    Array array{name, cells.begin()->first};
    for (const auto& [indices, column] : cells) {
        if (!std::ranges::equal(indices, array.firsts, std::greater_equal()) ||
            !std::ranges::equal(indices, last, std::less_equal()))
            return std::nullopt;
        array.columns.push_back(column);
    }
    for (std::size_t axis = 0; axis < last.size(); ++axis)
        array.shape.push_back(1 + last[axis] - array.firsts[axis]);
    return cells.size() > 1 && array.shape[0] * array.stride(0) == cells.size() ? std::optional(array)
                                                                                : std::nullopt;
}

bool isWholeNumbers(const Column& column) {
    return column.type == ColumnType::Number && column.extent.whole && column.extent.count > 0 &&
           column.extent.magnitude() <= largestCell;
}

} // namespace

std::size_t Array::stride(std::size_t axis) const {
    return std::accumulate(shape.begin() + static_cast<std::ptrdiff_t>(axis) + 1, shape.end(), std::size_t{1},
                           std::multiplies());
}

CellName Array::cellAt(std::size_t place) const {
    CellName cell{name, firsts};
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        cell.indices[axis] += static_cast<int>(along(place, axis));
    return cell;
}

std::string Array::shapeText() const {
    return fmt::format("{}", fmt::join(shape, " × "));
}

std::vector<Array> arraysNamed(std::span<const std::string> names) {
    std::map<std::string, Cells> byName;
    for (std::size_t column = 0; column < names.size(); ++column)
        if (const std::optional<CellName> cell = cellName(names[column]))
            byName[cell->array][cell->indices] = column;
    std::vector<Array> arrays;
    for (const auto& [name, cells] : byName)
        if (std::optional<Array> array = arrayOf(name, cells))
            arrays.push_back(std::move(*array));
    std::ranges::sort(arrays, {}, [](const Array& array) { return array.columns[0]; });
    return arrays;
}

std::vector<Array> findArrays(const Table& table, std::span<const std::size_t> among) {
    std::vector<std::string> names(table.columns.size());
    for (const std::size_t column : among)
        names[column] = table.columns[column].element;
    std::vector<Array> arrays = arraysNamed(names);
    std::erase_if(arrays, [&](Array& array) {
        array.hasLabels = !isQuantity(table.columns[array.columns[0]].type);
        return !std::ranges::all_of(array.columns, [&](std::size_t index) {
            const Column& column = table.columns[index];
            array.extent.min = std::min(array.extent.min, column.extent.min);
            array.extent.max = std::max(array.extent.max, column.extent.max);
            return array.hasLabels ? !isQuantity(column.type) : isWholeNumbers(column);
        });
    });
    return arrays;
}

std::vector<Array> findArrays(const TablePart& part, const RowList& numbers) {
    return findArrays(part.table->table(), except(part.columns, unitedAll(std::array{numbers})));
}

RowList cellsOf(std::span<const Array> arrays) {
    std::vector<RowList> lists(arrays.size());
    std::ranges::transform(arrays, lists.begin(), &Array::columns);
    return unitedAll(lists);
}

Cell cellAt(const Table& table, std::size_t column) {
    const Column& cells = table.columns[column];
    return {column, cells.element.empty() ? cells.name : cells.element, !isQuantity(cells.type)};
}

std::vector<Cell> cellsIn(const TablePart& part, const RowList& numbers) {
    const Table& table = part.table->table();
    std::vector<Cell> cells;
    for (const std::size_t column : cellsOf(findArrays(part, numbers)))
        cells.push_back(cellAt(table, column));
    for (const std::size_t column : numbers)
        if (const Cell cell = cellAt(table, column);
            isWholeNumbers(table.columns[column]) && !cellName(cell.name))
            cells.push_back(cell);
    return cells;
}

double cellValue(const Column& column, std::size_t row) {
    return isQuantity(column.type) ? column.values[row] : labelNumber(column.label(row));
}

} // namespace fenceline
