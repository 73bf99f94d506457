#pragma once

#include "engine/data/points.h"
#include "engine/refine/cells.h"

namespace fenceline {

class Random;

struct RankedRow {
    double height = 0;
    std::size_t row = 0;
};

/// The rows that count as evidence: each distinct row once, less those that were set aside.
class RowSet {
public:
    RowSet(const Points& points, bool keepsAll, Random& random);

    const Points& points() const { return points_; }
    std::size_t count() const { return count_; }
    std::size_t strayCount() const { return strays_; }
    /// No row may be set aside.
    bool keepsAll() const { return keepsAll_; }
    /// The columns take so few values that the rows fill much of their grid. Repeats are then chance, and
    /// count.
    bool isCoarse() const { return isCoarse_; }

    bool counts(std::size_t row) const { return counts_[row] != 0; }
    const Cells& cells() const { return cells_; }
    /// Leaves the trusted ones where they are.
    void setAside(std::span<const std::size_t> rows);
    /// Takes rows of the table.
    void trust(std::span<const std::size_t> tableRows);
    bool isTrusted(std::size_t row) const { return counts_[row] == trusted; }

    /// The rows where the form is largest, largest first.
    std::vector<RankedRow> top(const Form& form, std::size_t count) const;

    /// Those of the columns that take many values, and no one of them in a fifth of the rows.
    std::vector<std::size_t> continuous(std::vector<std::size_t> columns) const;

    /// The last decimal place that the column's cells are written to.
    double grain(std::size_t column) const { return grains_[column]; }
    /// How wide a band the rounding of the cells can spread a constant form over.
    double roundingBand(const Form& form) const;
    /// Values of the form that are this close count as the same.
    double noise(const Form& form) const;
    /// What the form spans over the box of the columns' ranges.
    double reach(const Form& form) const;

private:
    static constexpr std::uint8_t trusted = 2;

    void mergeRepeats();

    Points points_;
    bool keepsAll_;
    bool isCoarse_ = false;
    std::vector<std::uint8_t> counts_; ///< For each row: 0 if it does not count, else 1 or `trusted`.
    std::size_t count_;
    std::size_t strays_ = 0;
    std::vector<double> grains_;
    Cells cells_;
};

} // namespace fenceline
