#include "engine/data/points.h"

#include "engine/data/choice.h"
#include "engine/error.h"
#include "engine/model/number.h"

#include <fmt/format.h>

#include <array>
#include <numeric>

namespace fenceline {
namespace {

void requireUsable(const Table& table, const std::vector<std::size_t>& columns) {
    if (columns.empty())
        throw Error("There is no column of numbers to learn from.");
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

std::vector<std::size_t> completeRows(const Table& table, const std::vector<std::size_t>& columns) {
    std::vector<std::size_t> rows(table.rows());
    std::iota(rows.begin(), rows.end(), 0);
    for (const std::size_t index : columns)
        std::erase_if(rows, [&](std::size_t row) { return std::isnan(table.columns[index].values[row]); });
    return rows;
}

} // namespace

Points::Points(std::shared_ptr<const Table> table, const std::vector<std::size_t>& columns)
    : storage_(std::move(table)), positions_(columns) {
    requireUsable(*storage_, columns);
    std::vector<std::size_t> stored = columns;
    if (std::ranges::any_of(columns,
                            [&](std::size_t each) { return storage_->columns[each].missing() > 0; })) {
        tableRows_ = std::make_shared<std::vector<std::size_t>>(completeRows(*storage_, columns));
        skippedRows_ = storage_->rows() - tableRows_->size();
        std::vector<Column> complete;
        for (const std::size_t index : columns) {
            Column& copy = complete.emplace_back(Column{storage_->columns[index].name});
            for (const std::size_t row : *tableRows_)
                copy.values.push_back(storage_->columns[index].values[row]);
        }
        storage_ = std::make_shared<Table>(makeTable(std::move(complete)));
        std::iota(stored.begin(), stored.end(), 0);
    }
    view(stored);
    if (rows() < 2)
        throw Error("Learning needs at least 2 rows with a number in every chosen column, and there {}.",
                    rows() == 1 ? "is only one" : "are none");
}

Points Points::everyRow(std::shared_ptr<const Table> table, const std::vector<std::size_t>& columns) {
    Points points;
    points.storage_ = std::move(table);
    points.positions_ = columns;
    points.view(columns);
    return points;
}

void Points::view(const std::vector<std::size_t>& stored) {
    for (const std::size_t index : stored) {
        const Column& column = storage_->columns[index];
        columns_.emplace_back(column.values);
        names_.push_back(column.name);
        extents_.push_back(column.extent);
    }
}

void Points::scan(const Form& form,
                  const std::function<void(std::size_t, std::span<const double>)>& visit) const {
    std::array<double, 1024> values{};
    for (std::size_t first = 0; first < rows(); first += values.size()) {
        const std::size_t count = std::min(values.size(), rows() - first);
        values.fill(0);
        for (const Term& term : form) {
            const double* cells = columns_[term.column].data() + first;
            for (std::size_t offset = 0; offset < count; ++offset)
                values[offset] += term.coefficient * cells[offset];
        }
        visit(first, std::span(values).first(count));
    }
}

std::vector<std::string> readingNotes(const Table& table, const Points& points) {
    std::vector<std::string> notes = table.notes;
    std::vector<std::string_view> withGaps;
    for (const std::size_t index : points.positions())
        if (table.columns[index].missing() > 0)
            withGaps.emplace_back(table.columns[index].name);
    if (points.skippedRows() > 0)
        notes.push_back(fmt::format("Skipped {} with no number in '{}'.",
                                    counted(points.skippedRows(), "row"), fmt::join(withGaps, "' or '")));
    for (const std::size_t index : points.positions()) {
        const Column& column = table.columns[index];
        if (!column.texts.empty())
            notes.push_back(fmt::format("'{}' has text in {}, such as '{}' in row {}.", column.name,
                                        counted(column.texts.size(), "row"), column.texts[0].text,
                                        column.texts[0].row + 1));
    }
    return notes;
}

} // namespace fenceline
