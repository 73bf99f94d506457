#pragma once

#include "engine/judge/shapes/evidence.h"

namespace fenceline {

/// Which columns vary together. It keeps the searches in a wide table to columns that may have a rule.
class Relations {
public:
    explicit Relations(const Evidence& evidence);

    /// Those that vary in the sample, in the evidence's order.
    const Columns& columns() const { return columns_; }

    struct Explanation {
        Columns columns;     ///< The column itself, then the others in the order of their use.
        double variance = 1; ///< The share that they leave unexplained.
    };
    /// Adds the column among these that explains most of what is left, for as long as that pays. It starts
    /// with the one of this rank.
    Explanation explain(std::size_t column, const Columns& among, std::size_t most,
                        std::size_t rank = 0) const;

    /// The columns as one group if they are few, and otherwise in groups of the most related. Each group has
    /// enough rows with all of its cells to enclose.
    std::vector<Columns> groups(const Columns& among, const Evidence& evidence) const;

private:
    bool pays(double squaredCorrelation) const;

    Columns columns_;
    std::size_t rows_;
    Eigen::MatrixXd correlations_; ///< By the table's columns.
};

} // namespace fenceline
