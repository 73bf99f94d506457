#include "engine/data/points.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/base/stop.h"
#include "engine/data/choice.h"
#include "engine/data/row_list.h"

#include <array>

namespace fenceline {
namespace {

void requireUsable(const Table& table, const std::vector<std::size_t>& columns) {
    if (table.rows() == 0)
        throw Error("The table has a header but no rows.");
    if (columns.size() > maxColumns)
        throw Error("Fenceline learns from at most {} columns at once, and {} are chosen. Choose fewer.",
                    maxColumns, columns.size());
    for (const std::size_t index : columns) {
        const Column& column = table.columns.at(index);
        if (!column.isNumeric())
            throw Error("The column '{}' does not hold numbers.", column.name);
        // Products of two values, or of a value and a reciprocal, must stay within doubles.
        const Extent& extent = column.extent;
        if (extent.magnitude() > 1e100 || (extent.span() > 0 && extent.span() < 1e-100))
            throw Error(
                "The column '{}' runs from {} to {}. Fenceline works with sizes from 1e-100 to 1e100.",
                column.name, extent.min, extent.max);
    }
}

/// The rows that have at least this many numbers.
RowList rowsWithNumbers(const Points& points, std::size_t least) {
    std::vector<std::uint32_t> blanks(points.rows());
    for (std::size_t index = 0; index < points.width(); ++index)
        if (points.extents()[index].count < points.rows())
            std::ranges::transform(
                blanks, points.column(index), blanks.begin(),
                [](std::uint32_t count, double cell) { return count + (std::isnan(cell) ? 1 : 0); });
    RowList rows = firstRows(points.rows());
    std::erase_if(rows, [&](std::size_t row) { return points.width() - blanks[row] < least; });
    return rows;
}

} // namespace

Points::Points(std::shared_ptr<const Table> table, const std::vector<std::size_t>& columns)
    : storage_(std::move(table)), positions_(columns) {
    requireUsable(*storage_, columns);
    view(*storage_, columns);
    for (const std::size_t index : columns) {
        fields_.push_back(storage_->columns[index].field());
        misfitRows_ = std::make_shared<RowList>(united(*misfitRows_, storage_->columns[index].valueless));
    }
    if (width() > 0 &&
        std::ranges::all_of(extents_, [this](const Extent& extent) { return extent.count < rows(); })) {
        RowList kept = rowsWithNumbers(*this, 1);
        skippedRows_ = rows() - kept.size();
        if (skippedRows_ > 0)
            keep(std::move(kept));
    }
    if (rows() < 2)
        throw Error("Learning needs at least 2 rows{}, and there is only one.",
                    width() == 0 ? "" : " with a number in a chosen column");
}

Points Points::everyRow(std::shared_ptr<const Table> table, const std::vector<std::size_t>& columns) {
    Points points;
    points.storage_ = std::move(table);
    points.positions_ = columns;
    points.view(*points.storage_, columns);
    return points;
}

Points Points::without(std::span<const std::size_t> unwanted) const {
    if (unwanted.empty())
        return *this;
    std::vector<std::size_t> kept;
    kept.reserve(rows());
    auto next = unwanted.begin();
    for (std::size_t index = 0; index < rows(); ++index) {
        while (next != unwanted.end() && *next < tableRow(index))
            ++next;
        if (next == unwanted.end() || *next != tableRow(index))
            kept.push_back(index);
    }
    if (kept.size() < 2)
        throw Error("That would leave fewer than 2 rows to learn from.");
    Points rest = only(std::move(kept));
    for (std::size_t index = 0; index < width(); ++index)
        if (rest.extents_[index].count == 0)
            throw Error("That would leave no number in '{}' to learn from.", names_[index]);
    return rest;
}

Points Points::complete() const {
    return hasGaps() ? only(rowsWithNumbers(*this, width())) : *this;
}

bool Points::hasGaps() const {
    return std::ranges::any_of(extents_, [this](const Extent& extent) { return extent.count < rows(); });
}

std::size_t Points::rowsWith(std::vector<std::size_t> wanted) const {
    std::erase_if(wanted, [this](std::size_t index) { return extents_[index].count == rows(); });
    if (wanted.size() < 2)
        return wanted.empty() ? rows() : extents_[wanted[0]].count;
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows(); ++row)
        count +=
            std::ranges::none_of(wanted, [&](std::size_t index) { return std::isnan(columns_[index][row]); })
                ? 1
                : 0;
    return count;
}

Points Points::only(std::vector<std::size_t> kept) const {
    Points rest = *this;
    rest.keep(std::move(kept));
    return rest;
}

Points Points::widened(std::shared_ptr<const Table> table, std::span<const std::size_t> more) const {
    if (more.empty())
        return *this;
    std::vector<std::size_t> columns = positions_;
    columns.insert(columns.end(), more.begin(), more.end());
    const Points all = everyRow(std::move(table), columns);
    return tableRows_ ? all.only(*tableRows_) : all;
}

Points Points::thinned(std::size_t most) const {
    return rows() > most ? only(spread(most)) : *this;
}

void Points::keep(std::vector<std::size_t> kept) {
    std::vector<Column> copies(width());
    parallelFor(width(), [&](std::size_t index) {
        copies[index] = {names_[index], std::vector<double>(kept.size())};
        std::ranges::transform(kept, copies[index].values.begin(),
                               [&](std::size_t each) { return columns_[index][each]; });
    });
    tableRows_ = std::make_shared<std::vector<std::size_t>>(tableRows(std::move(kept)));

    storage_ = std::make_shared<Table>(makeTable(std::move(copies)));
    view(*storage_, firstRows(width()));
}

void Points::view(const Table& table, const std::vector<std::size_t>& stored) {
    columns_.clear();
    names_.clear();
    extents_.clear();
    rows_ = tableRows_ ? tableRows_->size() : table.rows();
    for (const std::size_t index : stored) {
        const Column& column = table.columns[index];
        columns_.push_back(column.values.data());
        names_.push_back(column.name);
        extents_.push_back(column.extent);
    }
}

std::vector<double> Points::row(std::size_t index) const {
    std::vector<double> cells(width());
    std::ranges::transform(columns_, cells.begin(), [index](const double* each) { return each[index]; });
    return cells;
}

std::vector<double> Points::filledRow(std::size_t index) const {
    std::vector<double> cells = row(index);
    std::ranges::transform(cells, extents_, cells.begin(), [](double cell, const Extent& extent) {
        return std::isnan(cell) ? extent.mean : cell;
    });
    return cells;
}

Form Points::toTable(Form form) const {
    return withColumns(std::move(form), [this](std::size_t column) { return positions_[column]; });
}

Form Points::fromTable(Form form) const {
    form = withColumns(std::move(form), [this](std::size_t position) -> std::size_t {
        return std::ranges::find(positions_, position) - positions_.begin();
    });
    return std::ranges::count(columnsOf(form), width()) > 0 ? Form() : form;
}

std::vector<Constraint> Points::toTable(std::vector<Constraint> constraints) const {
    for (Constraint& constraint : constraints)
        constraint.form = toTable(constraint.form);
    return constraints;
}

std::vector<Constraint> Points::fromTable(std::vector<Constraint> constraints) const {
    for (Constraint& constraint : constraints)
        constraint.form = fromTable(constraint.form);
    std::erase_if(constraints, [](const Constraint& constraint) { return constraint.form.empty(); });
    return constraints;
}

std::vector<std::size_t> Points::tableRows(std::vector<std::size_t> indices) const {
    for (std::size_t& index : indices)
        index = tableRow(index);
    return indices;
}

std::optional<std::size_t> Points::rowAt(std::size_t tableRow) const {
    const std::size_t index =
        tableRows_ ? std::ranges::lower_bound(*tableRows_, tableRow) - tableRows_->begin() : tableRow;
    return index < rows() && this->tableRow(index) == tableRow ? std::optional(index) : std::nullopt;
}

double Points::valueOf(const Form& form, std::size_t row) const {
    double value = 0;
    evaluate(form, row, {&value, 1});
    return value;
}

void Points::evaluate(const Form& form, std::size_t firstRow, std::span<double> values) const {
    fenceline::evaluate(form, columns_, firstRow, values);
}

void Points::scan(const Form& form, const std::function<void(std::size_t, std::span<const double>)>& visit,
                  std::size_t first, std::size_t end) const {
    const bool isColumn = form.size() == 1 && isLinear(form) && form[0].coefficient == 1;
    std::array<double, 1024> block{};
    for (end = std::min(end, rows()); first < end; first += block.size()) {
        stopIfAsked();
        const std::size_t count = std::min(block.size(), end - first);
        if (!isColumn)
            evaluate(form, first, {block.data(), count});
        visit(first, {isColumn ? columns_[form[0].column] + first : block.data(), count});
    }
}

void Points::scanOutside(const Form& form, const Band& band,
                         const std::function<void(std::size_t, double)>& visit, std::size_t first,
                         std::size_t end) const {
    const auto visitBlock = [&](std::size_t start, std::span<const double> values) {
        for (std::size_t offset = firstOutside(values, 0, band); offset < values.size();
             offset = firstOutside(values, offset + 1, band))
            visit(start + offset, values[offset] + 0.0);
    };
    scan(form, visitBlock, first, end);
}

} // namespace fenceline
