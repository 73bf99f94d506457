#pragma once

#include "engine/data/arrays.h"
#include "engine/measure/blocks.h"

namespace fenceline {

using SharedRule = std::shared_ptr<const IndexedRule>;

/// The different rows that have every cell, which rules over arrays are chosen on.
struct Solutions {
    /// The numbers are the chosen columns that are in no array. Rows that are insisted on come so often
    /// that no rule can take them to be wrong.
    Solutions(const TablePart& part, const RowList& numbers, const RowList& insisted = {});

    SharedRule grounded(IndexedRule rule) const;
    /// How many solutions break the rule. It stops counting past `most`.
    std::size_t breaking(const IndexedRule& rule, std::size_t most) const;
    /// What a slice comes to in each solution.
    std::vector<double> measure(const Expression& ground) const;
    double at(std::size_t solution, std::size_t column) const {
        return blocks[solution / lanes][column][solution % lanes];
    }

    std::vector<Array> arrays;
    /// For each array, its numbers or its labels, if there are few.
    std::vector<std::vector<Expression>> values;
    std::vector<Cell> plain; ///< The whole numbers beside the arrays.
    CellIndex cells;
    BlockReader reader;
    std::size_t count = 0;
    std::size_t mostBad = 0;   ///< Solutions that a rule may take to be wrong.
    std::vector<Block> blocks; ///< The last is filled up with copies.
};

inline bool isBinary(const Array& array) {
    return !array.hasLabels && array.extent.min == 0 && array.extent.max == 1;
}

} // namespace fenceline
