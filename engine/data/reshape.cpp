#include "engine/data/reshape.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

std::size_t countBelow(const RowList& rows, std::size_t row) {
    return std::ranges::lower_bound(rows, row) - rows.begin();
}

template <typename Cell>
std::vector<Cell> without(const std::vector<Cell>& cells, const RowList& unwanted) {
    std::vector<Cell> rest;
    rest.reserve(cells.size());
    auto next = unwanted.begin();
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (next != unwanted.end() && *next == row)
            ++next;
        else
            rest.push_back(cells[row]);
    }
    return rest;
}

} // namespace

Table withRows(const Table& table, std::span<const std::size_t> columns,
               std::span<const std::vector<double>> rows) {
    std::vector<Column> longer(table.columns.size());
    parallelFor(longer.size(), [&](std::size_t index) {
        longer[index].values.reserve(table.rows() + rows.size());
        longer[index] = table.columns[index];
        longer[index].values.resize(table.rows() + rows.size(), NAN);
    });
    for (std::size_t row = 0; row < rows.size(); ++row)
        for (std::size_t index = 0; index < columns.size(); ++index)
            longer[columns[index]].values[table.rows() + row] = rows[row][index];
    return remade(table, std::move(longer));
}

Table withRow(const Table& table, const CellsOfRow& cells) {
    std::vector<Column> longer = table.columns;
    for (Column& column : longer)
        column.values.push_back(NAN);
    for (const auto& [index, text] : cells) {
        longer[index].values.back() = parseNumber(text).value_or(NAN);
        if (!isQuantity(longer[index].type) && !text.empty())
            longer[index].texts.add(table.rows(), text);
    }
    return remade(table, std::move(longer));
}

Table changedRow(const Table& table, std::size_t row, const CellsOfRow& cells) {
    std::vector<Column> columns;
    columns.reserve(table.columns.size());
    for (const Column& from : table.columns) {
        const auto change = cells.find(columns.size());
        const bool isOwn = change == cells.end();
        Column& column = columns.emplace_back(Column{
            from.name, {isOwn ? from.values[row] : parseNumber(change->second).value_or(NAN)}, from.type});
        column.conventions = from.conventions;
        if (const std::string text = isOwn ? from.label(row) : change->second;
            !isQuantity(from.type) && !text.empty())
            column.texts.add(0, text);
    }
    return remade(table, std::move(columns));
}

Table withoutRows(const Table& table, const RowList& unwanted) {
    std::vector<Column> shorter(table.columns.size());
    parallelFor(shorter.size(), [&](std::size_t index) {
        const Column& column = table.columns[index];
        Column& copy = shorter[index] = {.name = column.name,
                                         .values = without(column.values, unwanted),
                                         .type = column.type,
                                         .spellings = without(column.spellings, unwanted),
                                         .missingCodes = column.missingCodes,
                                         .conventions = column.conventions,
                                         .note = column.note,
                                         .element = column.element};
        for (std::size_t each = 0; each < column.texts.size(); ++each)
            if (const auto [row, text] = column.texts[each]; !std::ranges::binary_search(unwanted, row))
                copy.texts.add(row - countBelow(unwanted, row), text);
    });
    return remade(table, std::move(shorter));
}

RowList renumbered(const RowList& rows, const RowList& unwanted) {
    RowList left = except(rows, unwanted);
    for (std::size_t& row : left)
        row -= countBelow(unwanted, row);
    return left;
}

Table roughened(Table table, double noise, double strays, std::uint64_t seed) {
    Random random(seed, 1);
    const RowList strayRows = random.choose(
        static_cast<std::size_t>(std::round(strays / 100 * static_cast<double>(table.rows()))), table.rows());
    for (Column& column : table.columns) {
        const double span = column.extent.span();
        if (noise > 0)
            for (double& value : column.values)
                value += noise / 100 * span * random.normal();
        for (const std::size_t row : strayRows)
            column.values[row] = random.uniform(column.extent.min - span / 2, column.extent.max + span / 2);
    }
    return makeTable(std::move(table.columns));
}

} // namespace fenceline
