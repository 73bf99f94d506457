#pragma once

#include "engine/data/coded_table.h"
#include "engine/model/functions.h"
#include "engine/model/lanes.h"

namespace fenceline {

/// A row of a table, perhaps with one cell from another row.
struct MixedRow {
    std::size_t row = 0;
    std::size_t column = SIZE_MAX;
    std::size_t donor = 0;

    std::size_t of(std::size_t wanted) const { return wanted == column ? donor : row; }
};

/// Rows that are worked out side by side.
inline constexpr std::size_t batchSize = 64;

/// An expression, ready for the rows of one table, which must outlive it. The parts that work on texts or
/// across rows are worked out at once, for all rows, and so take no cell from another row.
class BoundExpression {
public:
    BoundExpression(const Expression& expression, const CodedTable& table);

    double operator()(const MixedRow& row) const { return at(tree_, row); }
    /// Of a comparison.
    double right(const MixedRow& row) const { return at(tree_.right(), row); }
    /// For the rows from this one on. Lanes past the table's end mean nothing.
    Lanes<batchSize> from(std::size_t first) const;

private:
    /// What a column of the bound tree reads: values by row or, with codes or blanks, by those.
    struct Source {
        std::size_t column = SIZE_MAX;
        std::span<const double> values;
        const Codes* codes = nullptr;
        const std::vector<bool>* blanks = nullptr;

        double operator[](std::size_t row) const {
            return values[codes ? (*codes)[row] : blanks ? static_cast<std::size_t>((*blanks)[row]) : row];
        }
    };

    double at(const Expression& part, const MixedRow& row) const;
    Expression bind(Expression part);
    Source sourceOf(const Expression& part);
    std::span<const double> kept(std::vector<double> values);

    const CodedTable* table_;
    std::vector<Source> sources_;
    std::vector<std::shared_ptr<const std::vector<double>>> kept_;
    Expression tree_;
};

/// For one that has only arithmetic, or a rule's slice. It needs no binding.
double valueOf(const Expression& expression, const CodedTable& table, const MixedRow& row);

/// For all rows: texts if that is its type, and else numbers.
Series seriesOf(const Expression& expression, const CodedTable& table);

} // namespace fenceline
