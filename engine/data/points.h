#pragma once

#include "engine/data/table.h"

#include <functional>
#include <memory>

namespace fenceline {

/// The chosen columns of a table, in the rows that have a number in each of them. Immutable, cheap to copy.
class Points {
public:
    /// Throws Error if these columns leave nothing to learn from, or are past the limits.
    Points(std::shared_ptr<const Table> table, const std::vector<std::size_t>& columns);

    std::size_t rows() const { return columns_.front().size(); }
    std::size_t width() const { return columns_.size(); }
    std::span<const double> column(std::size_t index) const { return columns_[index]; }
    const std::vector<std::string>& names() const { return names_; }
    const std::vector<Extent>& extents() const { return extents_; }

    /// Where a row stands in the table, counted from 0.
    std::size_t tableRow(std::size_t row) const { return tableRows_ ? (*tableRows_)[row] : row; }
    std::size_t skippedRows() const { return skippedRows_; }

    /// Hands over the form's value in every row, a block of rows at a time.
    void scan(const Form& form,
              const std::function<void(std::size_t firstRow, std::span<const double> values)>& visit) const;

private:
    std::shared_ptr<const Table> storage_;
    std::shared_ptr<const std::vector<std::size_t>> tableRows_;
    std::size_t skippedRows_ = 0;
    std::vector<std::span<const double>> columns_;
    std::vector<std::string> names_;
    std::vector<Extent> extents_;
};

/// Sentences on the rows that were skipped, and on the cells that caused it by not being numbers.
std::vector<std::string> skippedRowNotes(const Table& table, const std::vector<std::size_t>& columns,
                                         const Points& points);

} // namespace fenceline
