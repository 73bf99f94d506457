#include "engine/data/typing.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/data/array_naming.h"
#include "engine/data/blank_words.h"
#include "engine/data/choice.h"
#include "engine/data/date_column.h"
#include "engine/data/missing_codes.h"
#include "engine/data/type_guess.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <atomic>
#include <set>
#include <utility>

namespace fenceline {
namespace {

/// Whole numbers are the same label however a program prints them, but 3.1 and 3.10 are two.
void keepZeros(Column& column, bool keeps) {
    column.conventions.keepsZeros = keeps && !isQuantity(column.type);
    if (column.conventions.keepsZeros)
        column.keepTexts([](std::size_t) { return true; });
}

/// To any type but a date.
void setType(Column& column, ColumnType type) {
    if (column.type == type)
        return;
    // As a number, a time is its days.
    if (column.type == ColumnType::Date && !(column.conventions.isTimeAlone && type == ColumnType::Number))
        for (std::size_t index = 0; index < column.texts.size(); ++index)
            column.values[column.texts[index].row] = parseNumber(column.texts[index].text).value_or(NAN);
    column.conventions.dateOrder.reset();
    if (column.type == ColumnType::Date || (!column.isNumeric() && !column.texts.empty()))
        column.note.clear();
    column.type = type;
    column.measure();
    column.conventions.paddedDigits = isQuantity(type) ? 0 : paddedDigits(column);
    if (hasTooManyDigits(column))
        column.note = fmt::format("'{}' has too many digits to compute with: only the first {} are exact.",
                                  column.name, exactDigits);
}

/// The order that the user gave, or else the only one that fits.
std::optional<DateOrder> settled(const DateColumn& dates, std::optional<DateOrder> given) {
    return given || dates.orders().size() != 1 ? given : dates.orders()[0];
}

/// By the one order that fits, or else by that of the user or of the table's other dates.
void settleDates(Column& column, const DateColumn& dates, std::optional<DateOrder> order, bool isGiven) {
    if (dates.orders().size() == 1) {
        dates.applyTo(column, dates.orders()[0]);
    } else if (order && std::ranges::count(dates.orders(), *order) > 0) {
        dates.applyTo(column, *order);
        if (!isGiven)
            column.note = fmt::format("Read '{}' with the {} first, as the table's other dates are.",
                                      column.name, firstPart(*order));
    } else {
        setType(column, ColumnType::Text);
        column.note = dates.question(column);
    }
}

/// Columns go by the orders that a model knows, unless one speaks against that. Otherwise those that cannot
/// tell day from month follow those that can, if these agree.
void findDates(std::span<Column* const> columns, std::optional<DateOrder> given,
               std::span<const std::optional<DateOrder>> known) {
    std::vector<std::optional<DateColumn>> doubtful(columns.size());
    std::vector<std::optional<DateOrder>> proofs(columns.size());
    std::atomic<bool> isLikeModel = !given;
    parallelFor(columns.size(), [&](std::size_t index) {
        if (!mayHoldDates(*columns[index]))
            return;
        DateColumn dates(*columns[index]);
        if (!dates.isLikely())
            return;
        proofs[index] = dates.proof();
        if (known[index] && !dates.allows(*known[index]))
            isLikeModel = false;
        if (dates.orders().size() == 1 && !known[index])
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
        if (known[index] && isLikeModel)
            dates->applyTo(*columns[index], *known[index]);
        else
            settleDates(*columns[index], *dates, order, given.has_value());
    }
}

} // namespace

std::vector<Conventions> Typing::knownFor(const Table& table) const {
    std::vector<Conventions> all(table.columns.size());
    for (std::size_t field = 0; const std::optional<std::size_t> column : matchColumns(table, known)) {
        if (column)
            all[*column] = known[field].conventions;
        ++field;
    }
    return all;
}

Table typed(Table table, const Typing& typing) {
    addBlankWords(table, typing.blankWords);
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
    std::vector<std::optional<DateOrder>> orders(open.size());
    std::ranges::transform(open, orders.begin(), [&, known = typing.knownFor(table)](const Column* column) {
        return known[column - table.columns.data()].dateOrder;
    });
    findDates(open, typing.dateOrder, orders);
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
    findLabelWords(table, typing.labelWords);
    parallelFor(table.columns.size(), [&](std::size_t index) {
        keepZeros(table.columns[index], !table.columns[index].extent.whole);
    });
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
    keepZeros(column, !column.extent.whole);
    return column;
}

Column readAs(Column column, const ModelColumn& field) {
    const Conventions& wanted = field.conventions;
    if (std::exchange(column.conventions.blankWords, wanted.blankWords) != wanted.blankWords)
        column.measure();
    setLabelWords(column, wanted.labelWords);
    if (field.type == ColumnType::Date && column.type != ColumnType::Date) {
        column.conventions.isTimeAlone = wanted.isTimeAlone;
        column = retyped(std::move(column), field.type, wanted.dateOrder);
    }
    setType(column, field.type);
    keepZeros(column, wanted.keepsZeros);
    if (column.codeValues() != field.missingCodes)
        setMissingCodes(column, field.missingCodes);
    return column;
}

std::shared_ptr<const Table> readAs(std::shared_ptr<const Table> table, std::span<const std::size_t> columns,
                                    std::span<const ModelColumn> fields) {
    std::shared_ptr<Table> copy;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const Column& column = table->columns.at(columns[index]);
        const ModelColumn& field = fields[index];
        if (column.type == ColumnType::Number && field.type == column.type &&
            field.missingCodes == column.codeValues() &&
            field.conventions.blankWords == column.conventions.blankWords)
            continue;
        if (!copy)
            copy = std::make_shared<Table>(*table);
        copy->columns[columns[index]] = readAs(column, field);
    }
    return copy ? std::move(copy) : std::move(table);
}

std::shared_ptr<const Table> withNumbers(std::shared_ptr<const Table> table,
                                         std::span<const std::size_t> columns) {
    std::vector<ModelColumn> fields;
    for (const std::size_t column : columns)
        fields.emplace_back(table->columns.at(column).field()).type = ColumnType::Number;
    return readAs(std::move(table), columns, fields);
}

} // namespace fenceline
