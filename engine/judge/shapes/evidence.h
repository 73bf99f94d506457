#pragma once

#include "engine/data/points.h"
#include "engine/data/time_unit.h"
#include "engine/geometry/heights.h"
#include "engine/geometry/point_set.h"
#include "engine/judge/time/timeline.h"

namespace fenceline {

class TopRowCache;

/// The rows that count: each distinct row once, less those that were set aside. Nothing in it depends on the
/// order of the table's columns, nor on that of its rows unless they are in time.
class Evidence {
public:
    /// Rows are dealt into this many folds, to be held out in turn. Copies of a row share one. In time,
    /// the folds are its fifths.
    static constexpr std::size_t folds = 5;

    /// Trusted rows, which are rows of the table, are never set aside. The circumstances must outlive it.
    Evidence(const Points& points, bool keepsAll, std::span<const std::size_t> trusted, std::uint64_t seed,
             const Circumstances& circumstances = noCircumstances());

    const Points& points() const { return points_; }
    /// All of them, in an order that follows from their cells.
    const Columns& columns() const { return columns_; }
    /// Rules are chosen on these rows, and then placed on all. With no time, it fills up from the first
    /// fold.
    const PointSet& sample() const { return *sample_; }
    /// Of the sample.
    const std::vector<Extent>& extents() const { return extents_; }
    std::size_t count() const { return count_; }
    /// The rows that stand for new ones when this fold is held out. In time, a row that repeats an earlier
    /// one does so too.
    std::size_t trialsIn(std::size_t fold) const;
    bool isTrial(std::size_t row) const { return timeline().isKnown() ? isIn(row) : counts(row); }
    /// With their copies.
    std::size_t setAsideCount() const { return setAside_; }
    /// Their share of all rows, or of the latest if that is more.
    double setAsideShare() const;
    /// No row may be set aside.
    bool keepsAll() const { return keepsAll_; }
    /// The columns take so few values that the rows fill much of their grid, or outnumber it. Repeats are
    /// then chance, and count.
    bool isCoarse() const { return isCoarse_; }

    bool holdsRecords() const { return circumstances_->holdsRecords; }
    const Timeline& timeline() const { return circumstances_->timeline; }
    TimeUnit timeUnit(std::size_t column) const { return timeUnits_[column]; }
    /// Whether one of them tells the time or wanders with it.
    bool hasMovingColumn(const Columns& columns) const;
    /// In the sample.
    Course courseOf(const Form& form) const;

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
    const Circumstances* circumstances_;
    Columns columns_;
    bool keepsAll_;
    bool isCoarse_ = false;
    std::vector<Row> rows_;
    std::size_t count_;
    std::array<std::size_t, folds> countsByFold_{};
    std::size_t heldOut_ = folds;
    std::size_t setAside_ = 0;
    std::vector<double> grains_;
    std::vector<TimeUnit> timeUnits_;
    std::shared_ptr<const PointSet> sample_;
    std::vector<Extent> extents_;
    std::shared_ptr<TopRowCache> cache_;
};

} // namespace fenceline
