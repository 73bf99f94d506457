#include "engine/read/delimited.h"

#include "engine/base/error.h"
#include "engine/data/blank_words.h"
#include "engine/model/number.h"
#include "engine/read/body.h"
#include "engine/read/summary_rows.h"
#include "engine/read/written_numbers.h"

namespace fenceline {
namespace {

bool isEmptyAndUnnamed(const Column& column) {
    return column.name.empty() && column.texts.empty() &&
           std::ranges::all_of(column.values, [](double value) { return std::isnan(value); });
}

/// A sheet has no separator.
Table tableOf(Body body, const Layout& layout, std::optional<char> separator, const ReadOptions& options) {
    std::vector<Column>& columns = body.columns;
    if (const auto rows = static_cast<double>(columns.front().values.size());
        layout.promisedRows.value_or(rows) != rows && !options.isPointList)
        throw Error(
            "The line below the header holds only {}, which is neither a row nor the count of the rows, {}.",
            *layout.promisedRows, rows);
    if (layout.hasRowNames)
        columns.front().type = ColumnType::Identifier;
    while (!columns.empty() && isEmptyAndUnnamed(columns.back()))
        columns.pop_back();
    if (options.isPointList && !layout.hasHeader)
        for (std::size_t axis = 0; axis < std::min<std::size_t>(3, columns.size()); ++axis)
            columns[axis].name = static_cast<char>('x' + axis);

    Table table = makeTable(std::move(columns));
    if (layout.passedLines > 0)
        table.notes.push_back(
            fmt::format("Passed over {} above the data.", counted(layout.passedLines, "line")));
    if (body.asides > 0)
        table.notes.push_back(
            fmt::format("Passed over {} among or below the rows.", counted(body.asides, "other line")));
    addBlankWords(table, options.typing.blankWords);
    readWrittenNumbers(table, separator, options);
    dropSummaryRows(table);
    if (options.isPointList)
        return asPointCloud(std::move(table));
    return table;
}

} // namespace

Table readDelimited(std::string_view text, const ReadOptions& options) {
    const Layout layout = findLayout(text, options);
    return tableOf(readBody(text, layout, options), layout, layout.dialect.separator, options);
}

Table readSheet(const SheetCells& sheet, const ReadOptions& options) {
    const Layout layout = findLayout(sheet, options);
    return tableOf(readBody(sheet, layout, options), layout, std::nullopt, options);
}

std::vector<Column> readDeclared(std::string_view text, std::size_t bodyOffset,
                                 const std::vector<std::string>& names, std::size_t rows,
                                 const ReadOptions& options) {
    std::vector<Column> columns =
        readBody(text, {.dialect = {' '}, .names = names, .bodyOffset = bodyOffset}, options).columns;
    if (columns.front().values.size() != rows)
        throw Error("The header promises {}, but the file holds {}. It is cut short or damaged.",
                    counted(rows, "row"), columns.front().values.size());
    return columns;
}

} // namespace fenceline
