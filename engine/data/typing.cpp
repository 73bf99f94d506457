#include "engine/data/typing.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/data/array_naming.h"
#include "engine/data/choice.h"
#include "engine/data/date_column.h"
#include "engine/data/missing_codes.h"
#include "engine/data/type_guess.h"
#include "engine/model/number.h"

#include <set>

namespace fenceline {
namespace {

/// To any type but a date.
void setType(Column& column, ColumnType type) {
    if (column.type == type)
        return;
    if (column.type == ColumnType::Date)
        for (std::size_t index = 0; index < column.texts.size(); ++index)
            column.values[column.texts[index].row] = parseNumber(column.texts[index].text).value_or(NAN);
    if (column.type == ColumnType::Date || !column.isNumeric())
        column.note.clear();
    column.type = type;
    column.measure();
    if (hasTooManyDigits(column))
        column.note = fmt::format("'{}' has too many digits to compute with: only the first {} are exact.",
                                  column.name, exactDigits);
}

/// The order that the user gave, or else the only one that fits.
std::optional<DateOrder> settled(const DateColumn& dates, std::optional<DateOrder> given) {
    return given || dates.orders().size() != 1 ? given : dates.orders()[0];
}

/// Columns that cannot tell day from month follow those that can, if these agree.
void findDates(std::span<Column* const> columns, std::optional<DateOrder> given) {
    std::vector<std::optional<DateColumn>> doubtful(columns.size());
    std::vector<std::optional<DateOrder>> proofs(columns.size());
    parallelFor(columns.size(), [&](std::size_t index) {
        if (!mayHoldDates(*columns[index]))
            return;
        DateColumn dates(*columns[index]);
        if (!dates.isLikely())
            return;
        proofs[index] = dates.proof();
        if (dates.orders().size() == 1)
            dates.applyTo(*columns[index], dates.orders()[0]);
        else
            doubtful[index] = std::move(dates);
    });
    std::set<std::optional<DateOrder>> proven(proofs.begin(), proofs.end());
    proven.erase(std::nullopt);
    const std::optional<DateOrder> order = given || proven.size() != 1 ? given : *proven.begin();
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const std::optional<DateColumn>& dates = doubtful[index];
        if (!dates)
            continue;
        if (order && std::ranges::count(dates->orders(), *order) > 0) {
            dates->applyTo(*columns[index], *order);
            if (!given)
                columns[index]->note =
                    fmt::format("Read '{}' with the {} first, as the table's other dates are.",
                                columns[index]->name, firstPart(*order));
        } else {
            setType(*columns[index], ColumnType::Text);
            columns[index]->note = dates->question(*columns[index]);
        }
    }
}

} // namespace

Table typed(Table table, const Typing& typing) {
    std::vector<bool> isGiven(table.columns.size());
    for (const auto& [name, type] : typing.types) {
        const std::size_t index = findColumns(table, {&name, 1}).front();
        table.columns[index] = retyped(std::move(table.columns[index]), type, typing.dateOrder);
        isGiven[index] = true;
    }
    markArrays(table);
    for (const std::string& declaration : typing.arrays)
        declareArray(table, declaration);
    for (std::size_t index = 0; index < table.columns.size(); ++index)
        isGiven[index] = isGiven[index] || !table.columns[index].element.empty();
    for (const std::size_t coordinate : table.preferred)
        isGiven[coordinate] = true;
    std::vector<Column*> open;
    for (std::size_t index = 0; index < table.columns.size(); ++index)
        if (!isGiven[index] && table.columns[index].type == ColumnType::Number)
            open.push_back(&table.columns[index]);
    findDates(open, typing.dateOrder);
    std::erase_if(open, [](const Column* column) { return column->type != ColumnType::Number; });

    parallelFor(table.columns.size(), [&](std::size_t index) {
        // In an array, a -1 or a 99 is a value like any other.
        if (Column& column = table.columns[index]; column.isNumeric() && column.type == ColumnType::Number &&
                                                   (column.element.empty() || typing.missingCodes))
            setMissingCodes(column, typing.missingCodes ? *typing.missingCodes : findMissingCodes(column));
    });
    const bool hasSpare = std::ranges::count_if(table.columns, &Column::isNumeric) > 2;
    parallelFor(open.size(),
                [&](std::size_t index) { setType(*open[index], guessType(*open[index], hasSpare)); });
    return table;
}

Column retyped(Column column, ColumnType type, std::optional<DateOrder> order) {
    setType(column, type == ColumnType::Date ? ColumnType::Number : type);
    if (type == ColumnType::Date) {
        const DateColumn dates(column);
        order = settled(dates, order);
        if (!order && !dates.orders().empty())
            throw Error("{}", dates.question(column));
        dates.applyTo(column, order.value_or(DateOrder::DayFirst));
    }
    if (isQuantity(type) && column.extent.count == 0 && !column.valueless.empty())
        throw Error("The column '{}' does not hold {}s: it has cells such as '{}'.", column.name, name(type),
                    excerpt(column.cell(column.valueless[0])));
    return column;
}

Column readAs(Column column, const ModelColumn& field) {
    if (field.type == ColumnType::Date && column.type != ColumnType::Date)
        column = retyped(std::move(column), field.type);
    setType(column, field.type);
    if (column.codeValues() != field.missingCodes)
        setMissingCodes(column, field.missingCodes);
    column.name = field.name;
    return column;
}

std::shared_ptr<const Table> withNumbers(std::shared_ptr<const Table> table,
                                         std::span<const std::size_t> columns,
                                         std::span<const std::vector<double>> codes) {
    std::shared_ptr<Table> copy;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const Column& column = table->columns.at(columns[index]);
        const bool recodes = index < codes.size() && codes[index] != column.codeValues();
        if (column.type == ColumnType::Number && !recodes)
            continue;
        if (!copy)
            copy = std::make_shared<Table>(*table);
        setType(copy->columns[columns[index]], ColumnType::Number);
        if (recodes)
            setMissingCodes(copy->columns[columns[index]], codes[index]);
    }
    return copy ? std::move(copy) : std::move(table);
}

} // namespace fenceline
