#pragma once

#include "engine/data/band.h"
#include "engine/data/row_list.h"
#include "engine/data/table.h"

#include <functional>
#include <memory>
#include <optional>

namespace fenceline {

/// The chosen columns of a table, in the rows that have a number in any of them, with NaN for the blanks.
/// Immutable, cheap to copy.
class Points {
public:
    /// Throws Error if these columns leave too few rows, or are past the limits. With none, it has all rows.
    Points(std::shared_ptr<const Table> table, const std::vector<std::size_t>& columns);

    /// Also the rows with no number at all. These are for checking, not for learning.
    static Points everyRow(std::shared_ptr<const Table> table, const std::vector<std::size_t>& columns);

    /// Takes rows of the table, in order. Throws Error if fewer than two would be left, or a column with no
    /// number.
    Points without(std::span<const std::size_t> unwanted) const;
    /// Takes rows of these points, in order.
    Points only(std::vector<std::size_t> kept) const;
    /// The rows that have a number in every column, which may be none. It copies them if there are gaps.
    Points complete() const;
    /// The same rows of their table, with more of its columns after these.
    Points widened(std::shared_ptr<const Table> table, std::span<const std::size_t> more) const;
    /// At most this many rows, from all over the table.
    Points thinned(std::size_t most) const;

    std::size_t rows() const { return rows_; }
    std::size_t width() const { return columns_.size(); }
    bool hasGaps() const;
    /// How many have a number in each of these columns.
    std::size_t rowsWith(std::vector<std::size_t> wanted) const;
    std::span<const double> column(std::size_t index) const { return {columns_[index], rows_}; }
    std::vector<double> row(std::size_t index) const;
    /// With the column's mean for each blank. It is a place to start from, and no evidence.
    std::vector<double> filledRow(std::size_t index) const;
    /// The rows that thinned() keeps.
    std::vector<std::size_t> spread(std::size_t most) const { return spreadRows(rows(), most); }
    const std::vector<std::string>& names() const { return names_; }
    const std::vector<Extent>& extents() const { return extents_; }

    /// Where each column stands in the table.
    const std::vector<std::size_t>& positions() const { return positions_; }
    /// The form on the table's columns.
    Form toTable(Form form) const;
    /// The reverse. It is empty if the form needs a column that is not among these.
    Form fromTable(Form form) const;
    std::vector<Constraint> toTable(std::vector<Constraint> constraints) const;
    /// Leaves out those that need another column.
    std::vector<Constraint> fromTable(std::vector<Constraint> constraints) const;

    /// Where a row stands in the table, counted from 0.
    std::size_t tableRow(std::size_t row) const { return tableRows_ ? (*tableRows_)[row] : row; }
    std::vector<std::size_t> tableRows(std::vector<std::size_t> indices) const;
    std::optional<std::size_t> rowAt(std::size_t tableRow) const;
    /// For lack of any number.
    std::size_t skippedRows() const { return skippedRows_; }
    /// The rows of the table that have something else than a blank in place of a number.
    const std::vector<std::size_t>& misfitRows() const { return *misfitRows_; }
    const std::vector<ModelColumn>& fields() const { return fields_; }

    double valueOf(const Form& form, std::size_t row) const;
    /// Fills in the form's value in the rows from this one on.
    void evaluate(const Form& form, std::size_t firstRow, std::span<double> values) const;

    /// Hands over the form's value in every row, a block of rows at a time.
    void scan(const Form& form,
              const std::function<void(std::size_t firstRow, std::span<const double> values)>& visit,
              std::size_t first = 0, std::size_t end = SIZE_MAX) const;
    /// Hands over only the rows whose value is not in the band, which the visitor may widen as it goes. Most
    /// rows lie deep inside, and this passes them at the speed of memory.
    void scanOutside(const Form& form, const Band& band,
                     const std::function<void(std::size_t row, double value)>& visit, std::size_t first = 0,
                     std::size_t end = SIZE_MAX) const;

private:
    Points() = default;
    void view(const Table& table, const std::vector<std::size_t>& stored);
    /// Keeps only these rows, in storage of their own.
    void keep(std::vector<std::size_t> kept);

    std::shared_ptr<const Table> storage_;
    std::vector<std::size_t> positions_;
    std::shared_ptr<const std::vector<std::size_t>> tableRows_;
    std::size_t skippedRows_ = 0;
    std::shared_ptr<const std::vector<std::size_t>> misfitRows_ =
        std::make_shared<std::vector<std::size_t>>();
    std::vector<ModelColumn> fields_;
    std::size_t rows_ = 0;
    std::vector<const double*> columns_;
    std::vector<std::string> names_;
    std::vector<Extent> extents_;
};

} // namespace fenceline
