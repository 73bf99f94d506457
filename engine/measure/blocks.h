#pragma once

#include "engine/data/coded_table.h"
#include "engine/model/indexed.h"
#include "engine/model/lanes.h"

// Rules over arrays, tried on several rows at once.

namespace fenceline {

inline constexpr std::size_t lanes = 16;
using Values = Lanes<lanes>;
/// Some rows side by side, by the table's column.
using Block = std::vector<Values>;

/// It takes no blanks.
Values valuesIn(const Block& block, const Expression& ground);

/// 1 in the lanes that keep all of its slices. It takes no blanks.
Values keeps(const Block& block, const IndexedRule& rule);

/// Gives the cellValue() of some columns quickly.
class BlockReader {
public:
    BlockReader(const CodedTable& table, RowList columns);

    /// Lanes past the last row start again with the first.
    Block operator()(std::span<const std::size_t> rows) const;

private:
    const CodedTable& table_;
    RowList columns_;
    std::vector<std::vector<double>> labels_; ///< For each of the columns, by code.
};

} // namespace fenceline
