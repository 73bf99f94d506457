#include "engine/io/delimited.h"

#include "engine/base/error.h"
#include "engine/io/body.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

bool isEmptyAndUnnamed(const Column& column) {
    return column.name.empty() && column.texts.empty() &&
           std::ranges::all_of(column.values, [](double value) { return std::isnan(value); });
}

/// A last row with a label or a gap, whose numbers are the sums of their columns.
bool endsWithTotals(const std::vector<Column>& columns) {
    if (std::ranges::none_of(columns, [](const Column& each) {
            return each.values.size() >= 4 && std::isnan(each.values.back());
        }))
        return false;
    std::size_t sums = 0;
    for (const Column& column : columns) {
        const std::span values(column.values);
        if (std::isnan(values.back()))
            continue;
        const Extent above = extentOf(values.first(values.size() - 1));
        const double sum = above.mean * static_cast<double>(above.count);
        if (std::abs(values.back() - sum) > 1e-4 * std::abs(sum))
            return false;
        sums += values.back() > above.max || values.back() < above.min ? 1 : 0;
    }
    return sums > 0;
}

} // namespace

Table readDelimited(std::string_view text, const ReadOptions& options) {
    Layout layout = findLayout(text, options);
    Body body = readBody(text, layout, options);
    std::vector<Column>& columns = body.columns;
    if (body.asides > 0)
        layout.notes.push_back(
            fmt::format("Passed over {} among or below the rows.", counted(body.asides, "other line")));
    while (!columns.empty() && isEmptyAndUnnamed(columns.back()))
        columns.pop_back();
    if (endsWithTotals(columns)) {
        for (Column& column : columns) {
            column.values.pop_back();
            std::erase_if(column.texts,
                          [&](const TextCell& cell) { return cell.row == column.values.size(); });
        }
        layout.notes.emplace_back("Passed over the last row, which holds the totals of the columns.");
    }
    if (!options.isPointList)
        return makeTable(std::move(columns), std::move(layout.notes));
    for (std::size_t axis = 0; axis < std::min<std::size_t>(3, columns.size()) && layout.headerLine == 0;
         ++axis)
        columns[axis].name = static_cast<char>('x' + axis);
    return asPointCloud(makeTable(std::move(columns), std::move(layout.notes)));
}

std::vector<Column> readDeclared(std::string_view text, std::size_t bodyOffset,
                                 const std::vector<std::string>& names, std::size_t rows,
                                 const ReadOptions& options) {

    std::vector<Column> columns =
        readBody(text, {.separator = ' ', .decimalMark = '.', .names = names, .bodyOffset = bodyOffset},
                 options)
            .columns;
    if (columns.front().values.size() != rows)
        throw Error("The header promises {}, but the file holds {}. It is cut short or damaged.",
                    counted(rows, "row"), columns.front().values.size());
    return columns;
}

} // namespace fenceline
