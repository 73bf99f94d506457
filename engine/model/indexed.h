#pragma once

#include "engine/model/cell_index.h"
#include "engine/model/expression.h"

#include <map>

namespace fenceline {

struct Parameter {
    std::vector<std::size_t> shape;
    std::vector<double> values; ///< With the last index running fastest.

    bool operator==(const Parameter&) const = default;
};

/// A rule over arrays, as it is written and as it applies to cells.
struct IndexedRule {
    /// The rule for one value of its outer indices.
    struct Slice {
        Expression test; ///< On columns, with its loops written out and its constants worked out.
        std::vector<std::size_t> columns;
        std::string indices; ///< "i = 2, j = 5"
    };

    Expression phrase;
    std::map<std::string, Parameter> parameters;
    std::vector<Slice> slices;
    std::vector<std::string> labels;
    std::vector<std::size_t> columns; ///< In order.
    std::vector<Cell> cells;          ///< What each of them was when the rule was read.

    bool operator==(const IndexedRule& other) const {
        return phrase == other.phrase && parameters == other.parameters;
    }
};

/// Takes the phrase and its parameters, and works out the rest. A forall around a number gives slices that
/// measure. Throws Error if it needs a cell that there is
/// not, or is too large.
void ground(IndexedRule& rule, const CellIndex& cells);

/// Whether it is true or false of some cells, and no mere number.
bool isStatement(const IndexedRule& rule);

} // namespace fenceline
