#pragma once

#include "engine/data/coded_table.h"
#include "engine/model/cell_index.h"

namespace fenceline {

/// Columns that are the cells x[1,1] to x[8,7].
struct Array {
    std::string name;
    std::vector<int> firsts; ///< The first index on each axis.
    std::vector<std::size_t> shape;
    std::vector<std::size_t> columns; ///< With the last index running fastest.
    bool hasLabels = false;
    Extent extent; ///< Of all its numbers.

    int last(std::size_t axis) const { return firsts[axis] + static_cast<int>(shape[axis]) - 1; }
    /// How far apart neighbours on the axis are among the columns.
    std::size_t stride(std::size_t axis) const;
    /// How far along the axis the cell at this place is, from 0.
    std::size_t along(std::size_t place, std::size_t axis) const {
        return place / stride(axis) % shape[axis];
    }
    CellName cellAt(std::size_t place) const;
    /// "8 × 7"
    std::string shapeText() const;
};

/// Of names such as x[2,5], one for each column. An array that lacks a cell is none.
std::vector<Array> arraysNamed(std::span<const std::string> names);

/// Those among these columns that rules over arrays are for: of whole numbers, or of labels.
std::vector<Array> findArrays(const Table& table, std::span<const std::size_t> among);
/// Those among the chosen columns that are not used as numbers.
std::vector<Array> findArrays(const TablePart& part, const RowList& numbers);

/// In order.
RowList cellsOf(std::span<const Array> arrays);

Cell cellAt(const Table& table, std::size_t column);
/// What a rule may name: the cells of those arrays, and the numbers that are whole.
std::vector<Cell> cellsIn(const TablePart& part, const RowList& numbers);

/// The cell's number or NaN, or else its labelNumber(). Among labels, a blank is the label "".
double cellValue(const Column& column, std::size_t row);

} // namespace fenceline
