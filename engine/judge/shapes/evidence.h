#pragma once

#include "engine/data/points.h"
#include "engine/geometry/heights.h"
#include "engine/geometry/point_set.h"

namespace fenceline {

class TopRowCache;

/// The rows that count: each distinct row once, less those that were set aside. Nothing in it depends on the
/// order of the table's rows or columns.
class Evidence {
public:
    /// Rows are dealt into this many folds, to be held out in turn. Copies of a row share one.
    static constexpr std::size_t folds = 5;

    /// Trusted rows, which are rows of the table, are never set aside.
    Evidence(const Points& points, bool keepsAll, std::span<const std::size_t> trusted, std::uint64_t seed);

    const Points& points() const { return points_; }
    /// All of them, in an order that follows from their cells.
    const Columns& columns() const { return columns_; }
    /// Rules are chosen on these rows, and then placed on all. It fills up from the first fold.
    const PointSet& sample() const { return *sample_; }
    /// Of the sample.
    const std::vector<Extent>& extents() const { return extents_; }
    std::size_t count() const { return count_; }
    std::size_t countIn(std::size_t fold) const { return countsByFold_.at(fold); }
    /// With their copies.
    std::size_t setAsideCount() const { return setAside_; }
    /// No row may be set aside.
    bool keepsAll() const { return keepsAll_; }
    /// The columns take so few values that the rows fill much of their grid, or outnumber it. Repeats are
    /// then chance, and count.
    bool isCoarse() const { return isCoarse_; }

    bool counts(std::size_t row) const { return rows_[row].isDistinct && isIn(row); }
    std::size_t foldOf(std::size_t row) const { return rows_[row].fold; }
    Evidence without(std::size_t fold) const;

    /// The rows where the form is largest, largest first.
    std::vector<RankedRow> top(const Form& form, std::size_t count) const;
    /// The same, of the sample.
    std::vector<RankedRow> topOfSample(const Form& form, std::size_t count) const;
    /// The rows that are still in, and their copies, where the form is below `low` or above `high`.
    std::vector<std::size_t> rowsOutside(const Form& form, double low, double high) const;
    bool isTrusted(std::size_t row) const { return rows_[row].isTrusted; }
    bool maySetAside(std::size_t row) const { return !keepsAll_ && !isTrusted(row); }
    /// Leaves those that it may not.
    void setAside(std::span<const std::size_t> rows);

    /// Those of the columns that take many values, and no one of them in a fifth of the rows.
    Columns continuous(Columns columns) const;
    /// The last decimal place that the column's cells are written to.
    double grain(std::size_t column) const { return grains_[column]; }
    /// How wide a band the rounding of the cells can spread a constant form over.
    double roundingBand(const Form& form) const;
    /// Values of the form that are this close count as the same.
    double noise(const Form& form) const;

private:
    struct Row {
        std::uint8_t fold : 3 = 0;
        bool isDistinct : 1 = true;
        bool isAside : 1 = false;
        bool isTrusted : 1 = false;
    };

    bool isIn(std::size_t row) const { return !rows_[row].isAside && rows_[row].fold != heldOut_; }
    void markRepeats(std::span<const std::uint64_t> prints);
    void drawSample(std::span<const std::uint64_t> prints);
    void keepInSample();

    Points points_;
    Columns columns_;
    bool keepsAll_;
    bool isCoarse_ = false;
    std::vector<Row> rows_;
    std::size_t count_;
    std::array<std::size_t, folds> countsByFold_{};
    std::size_t heldOut_ = folds;
    std::size_t setAside_ = 0;
    std::vector<double> grains_;
    std::shared_ptr<const PointSet> sample_;
    std::vector<Extent> extents_;
    std::shared_ptr<TopRowCache> cache_;
};

} // namespace fenceline
