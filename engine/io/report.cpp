#include "engine/io/report.h"

#include "engine/data/choice.h"
#include "engine/io/json.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/format.h>

namespace fenceline {

std::string findingDetails(const Finding& finding, const Result& result) {
    const double share = 100 * static_cast<double>(finding.violations) / static_cast<double>(result.rows);
    return fmt::format("run {}, {} outside ({:.2f}%)", finding.id + 1, counted(finding.violations, "row"),
                       share);
}

std::vector<std::string> resultSummary(const Result& result) {
    std::vector<std::string> sentences;
    if (result.stopped)
        sentences.emplace_back("Stopped early: these are the lines as they stood.");
    sentences.push_back(fmt::format("{} from {}, unrefined.", counted(result.findings.size(), "line"),
                                    counted(result.rows, "row")));
    sentences.insert(sentences.end(), result.notes.begin(), result.notes.end());
    return sentences;
}

std::string reportText(const Result& result) {
    std::vector<std::string> lines;
    std::size_t width = 0;
    for (const Finding& finding : result.findings) {
        lines.push_back(constraintText(finding.constraint, result.columns));
        width = lines.back().size() <= 56 ? std::max(width, lines.back().size()) : width;
    }
    std::string text;
    for (std::size_t index = 0; index < lines.size(); ++index)
        text +=
            fmt::format("{:{}}  # {}\n", lines[index], width, findingDetails(result.findings[index], result));
    return text;
}

std::vector<std::string> leftOutNotes(const Table& table) {
    std::vector<std::string> notes;
    const ColumnChoice choice = chooseColumns(table);
    for (std::size_t index = 0; index < table.columns.size(); ++index)
        if (!choice.reasons[index].empty())
            notes.push_back(
                fmt::format("Left out '{}': {}.", table.columns[index].name, choice.reasons[index]));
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
