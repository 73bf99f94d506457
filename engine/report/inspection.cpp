#include "engine/report/inspection.h"

#include "engine/data/array_naming.h"
#include "engine/data/choice.h"
#include "engine/data/date_column.h"
#include "engine/data/missing_codes.h"
#include "engine/data/type_guess.h"
#include "engine/model/number.h"
#include "engine/store/json.h"

#include <fmt/ranges.h>

#include <map>

namespace fenceline {

std::vector<std::string> leftOutNotes(const Table& table, std::optional<std::size_t> label) {
    const ColumnChoice choice = chooseColumns(table);
    std::map<std::string, std::vector<std::string>> namesByReason;
    for (std::size_t index = 0; index < table.columns.size(); ++index)
        if (!choice.reasons[index].empty() && index != label)
            namesByReason[choice.reasons[index]].push_back(table.columns[index].name);
    std::vector<std::string> notes;
    notes.reserve(namesByReason.size());
    for (const auto& [reason, names] : namesByReason)
        notes.push_back(fmt::format("Left out '{}': {}.", fmt::join(names, "', '"), reason));
    return notes;
}

std::vector<std::string> readingNotes(const Table& table) {
    std::vector<std::string> notes = table.notes;
    for (const Column& column : table.columns) {
        if (!column.repeatedName().empty())
            notes.push_back(fmt::format("Another column is named '{}' too, so this one is '{}'.",
                                        column.repeatedName(), column.name));
        notes.push_back(column.note);
        if (!column.conventions.unit.empty() && column.type == ColumnType::Number)
            notes.push_back(fmt::format("Read '{}' as numbers in {}.", column.name, column.conventions.unit));
        notes.push_back(missingCodeNote(column));
        notes.push_back(serialDateNote(column));
        if (const auto twins = column.type == ColumnType::Number ? twoSpellings(column) : std::nullopt)
            notes.push_back(
                fmt::format("Read {} in '{}' as one number. If they differ, make the column a label, with "
                            "--type or in its menu.",
                            fmt::join(*twins, " and "), column.name));
        if (isQuantity(column.type) && !column.valueless.empty())
            notes.push_back(fmt::format("'{}' has {} in {}, such as '{}' in row {}.", column.name,
                                        column.type == ColumnType::Date ? "no date" : "text",
                                        counted(column.valueless.size(), "row"),
                                        excerpt(column.cell(column.valueless[0])), column.valueless[0] + 1));
    }
    std::erase(notes, "");
    return notes;
}

std::vector<std::string> readingNotes(const Table& table, const Points& points) {
    std::vector<std::string> notes = readingNotes(table);
    if (points.skippedRows() > 0)
        notes.insert(notes.begin(),
                     fmt::format("Skipped {} with no number in {}.", counted(points.skippedRows(), "row"),
                                 points.width() == 1 ? "'" + points.names()[0] + "'" : "any chosen column"));
    return notes;
}

std::array<std::string, 2> rangeTexts(const Column& column) {
    if (column.extent.count == 0 || (column.type != ColumnType::Date && !column.isNumeric()))
        return {};
    const auto shown = [&](double value) {
        if (column.type == ColumnType::Number)
            return fmt::format("{:.10g}", value);
        const std::size_t row = std::ranges::find(column.values, value) - column.values.begin();
        return column.type == ColumnType::Date ? dateText(column, row) : column.cell(row);
    };
    return {shown(column.extent.min), shown(column.extent.max)};
}

std::vector<std::string> arrayOffers(const Table& table) {
    std::vector<std::string> offers;
    for (const Array& array : offeredArrays(table))
        offers.push_back(fmt::format("{} To learn rules over it, give --array '{}'.", offerText(array, table),
                                     declarationOf(array, table)));
    return offers;
}

std::string inspectionText(const Table& table) {
    const ColumnChoice choice = chooseColumns(table);
    std::vector<std::array<std::string, 6>> lines{{"column", "type", "from", "to", "missing"}};
    std::array<std::size_t, 4> widths{6, 4, 4, 2};
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        const auto [first, last] = rangeTexts(column);
        const std::string& reason = choice.reasons[index];
        lines.push_back({column.name, std::string(name(column.type)), first, last,
                         std::to_string(column.missing()), reason.empty() ? "" : "  left out: " + reason});
        for (std::size_t place = 0; place < widths.size(); ++place)
            widths.at(place) = std::clamp<std::size_t>(lines.back().at(place).size(), widths.at(place), 40);
    }
    std::string text =
        fmt::format("{}, {}\n\n", counted(table.rows(), "row"), counted(table.columns.size(), "column"));
    for (const auto& line : lines)
        text += fmt::format("{:{}}  {:{}}  {:>{}}  {:>{}}  {:>7}{}\n", line[0], widths[0], line[1], widths[1],
                            line[2], widths[2], line[3], widths[3], line[4], line[5]);
    std::vector<std::string> notes = readingNotes(table);
    for (const Array& array : findArrays(table, choice.others))
        notes.push_back(fmt::format("'{}' is an array of {} {}.", array.name, array.shapeText(),
                                    array.hasLabels ? "labels" : "whole numbers"));
    std::ranges::move(arrayOffers(table), std::back_inserter(notes));
    return notes.empty() ? text : fmt::format("{}\n{}\n", text, fmt::join(notes, "\n"));
}

std::string inspectionJson(const Table& table) {
    const ColumnChoice choice = chooseColumns(table);
    QJsonArray columns;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        QJsonObject entry{{"name", toJson(column.name)},
                          {"type", toJson(name(column.type))},
                          {"missing", toJson(column.missing())}};
        if (column.type == ColumnType::Date && column.extent.count > 0) {
            const auto [first, last] = rangeTexts(column);
            entry["first"] = toJson(first);
            entry["last"] = toJson(last);
        }
        if (!column.element.empty())
            entry["cell"] = toJson(column.element);
        if (!column.missingCodes.empty())
            entry["missing_codes"] = toJson(column.codeValues());
        if (column.isNumeric()) {
            entry["min"] = column.extent.min;
            entry["max"] = column.extent.max;
            entry["whole"] = column.extent.whole;
        }
        if (!choice.reasons[index].empty())
            entry["left_out"] = toJson(choice.reasons[index]);
        columns.append(entry);
    }
    return jsonText(QJsonObject{
        {"rows", toJson(table.rows())}, {"columns", columns}, {"notes", toJson(readingNotes(table))}});
}

} // namespace fenceline
