#include "engine/io/inspection.h"

#include "engine/data/choice.h"
#include "engine/io/json.h"
#include "engine/model/number.h"

#include <fmt/format.h>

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

std::string inspectionText(const Table& table) {
    const ColumnChoice choice = chooseColumns(table);
    std::size_t width = 6;
    for (const Column& column : table.columns)
        width = std::max(width, column.name.size());
    std::string text =
        fmt::format("{}, {}\n\n{:{}}  {:>14}  {:>14}  {:>7}\n", counted(table.rows(), "row"),
                    counted(table.columns.size(), "column"), "column", width, "min", "max", "missing");
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        const auto shown = [&](double value) {
            return column.isNumeric() ? fmt::format("{:.10g}", value) : "";
        };
        const std::string& reason = choice.reasons[index];
        text += fmt::format("{:{}}  {:>14}  {:>14}  {:>7}{}\n", column.name, width, shown(column.extent.min),
                            shown(column.extent.max), column.missing(),
                            reason.empty() ? "" : "  left out: " + reason);
    }
    for (const std::string& note : table.notes)
        text += '\n' + note;
    return table.notes.empty() ? text : text + '\n';
}

std::string inspectionJson(const Table& table) {
    const ColumnChoice choice = chooseColumns(table);
    QJsonArray columns;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        QJsonObject entry{{"name", toJson(column.name)}, {"missing", toJson(column.missing())}};
        if (column.isNumeric()) {
            entry["min"] = column.extent.min;
            entry["max"] = column.extent.max;
            entry["whole"] = column.extent.whole;
        }
        if (!choice.reasons[index].empty())
            entry["left_out"] = toJson(choice.reasons[index]);
        columns.append(entry);
    }
    return jsonText(
        QJsonObject{{"rows", toJson(table.rows())}, {"columns", columns}, {"notes", toJson(table.notes)}});
}

} // namespace fenceline
