#include "engine/io/export.h"

#include "engine/base/error.h"
#include "engine/base/lookup.h"
#include "engine/decide/decision.h"
#include "engine/io/array_variables.h"
#include "engine/io/law_variables.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/ranges.h>

#include <array>
#include <utility>

namespace fenceline {

std::span<const ExportFormat> exportFormats() {
    static constexpr std::array formats{
        ExportFormat{"text", "Text", "txt", plainText},
        ExportFormat{"minizinc", "MiniZinc", "mzn", miniZincText, isAboutOneRow, true},
        ExportFormat{"lp", "CPLEX LP", "lp", lpText, fitsLp, true},
        ExportFormat{"smtlib", "SMT-LIB", "smt2", smtLibText, fitsSmtLib, true},
        ExportFormat{"latex", "LaTeX", "tex", latexText, nullptr, true},
        ExportFormat{"python", "Python", "py", pythonText, canExpand, false, whyPythonCannotRead},
        ExportFormat{"excel", "Spreadsheet formula", "txt", spreadsheetText, fitsSpreadsheet},
        ExportFormat{"json", "JSON", "json", jsonText},
        ExportFormat{"sql", "SQL", "sql", sqlText, canExpand, false, whySqlCannotRead},
        ExportFormat{"minizinc-model", "MiniZinc without data", "mzn", miniZincModelText, isAboutOneRow,
                     true},
        ExportFormat{"dzn", "MiniZinc data", "dzn", miniZincDataText, nullptr, true},
        ExportFormat{"html", "Report", "html", reportHtml},
    };
    return formats;
}

const ExportFormat& findExportFormat(std::string_view name) {
    return lookUp(exportFormats(), &ExportFormat::name, name, "format");
}

std::string exportText(const ExportFormat& format, const Result& result) {
    if (result.isEmpty())
        throw Error("There is no constraint to export.");
    return format.optimises ? format.write(posed(result)) : format.write(result);
}

std::vector<std::string> exportNotes(const ExportFormat& format, const Result& result) {
    constexpr std::size_t mostNamed = 5;
    std::vector<std::string> texts;
    for (const Finding& finding : result.laws)
        if (format.canSay != nullptr && !format.canSay(*finding.law))
            texts.push_back(excerpt(result.textOf(finding)));
    std::vector<std::string> notes;
    if (!texts.empty())
        notes.push_back(
            fmt::format("{} cannot say {}, so the export only names {}: {}{}.", format.title,
                        counted(texts.size(), "rule"), texts.size() == 1 ? "it" : "them",
                        fmt::join(std::span(texts).first(std::min(texts.size(), mostNamed)), "; "),
                        texts.size() > mostNamed ? "; and more" : ""));
    if (format.whyUnreadable == nullptr || !result.table)
        return notes;
    for (const LawColumns columns(result); const std::size_t place : columns.read)
        if (const std::string_view why = format.whyUnreadable((*result.table)[columns.positions[place]]);
            !why.empty())
            notes.push_back(fmt::format("The {} export cannot read '{}' as a check does: {}.", format.title,
                                        columns.names[place], why));
    return notes;
}

std::string leftOutComments(const Result& result, bool (*canSay)(const Law&), std::string_view sign) {
    std::string text;
    for (const Finding& finding : result.laws)
        if (!canSay(*finding.law))
            text += fmt::format("{} Left out, as this format cannot say it: {}\n", sign,
                                commentOn(finding, result));
    return text;
}

std::string commentOn(const Finding& finding, const Result& result) {
    const std::string words = remarks(finding);
    return oneLine(result.textOf(finding)) + (words.empty() ? "" : " (" + words + ')');
}

std::string provenance(const Result& result) {
    const std::vector<const Finding*> all = result.listed();
    const auto count = [&](Kind kind) -> std::size_t {
        return std::ranges::count(all, kind, &Finding::kind);
    };
    const std::size_t given = count(Kind::Given);
    return fmt::format(
        "{} learned by Fenceline from {}{}.{}",
        counted(all.size() - given - count(Kind::Supposed) - count(Kind::Blend), "constraint"),
        counted(result.rows, "row"), given == 0 ? "" : fmt::format(", and {} given by the user", given),
        std::string(
            count(Kind::Blend) == 0
                ? ""
                : " The blend keeps this optimum among the rows, so export again for another question.") +
            (result.goal.decision && result.goal.decision->warrant != Warrant::Arrays &&
                     !result.goal.decision->leftOut.empty()
                 ? " Solvers get no law that the optimum breaks."
                 : ""));
}

std::string remarks(const Finding& finding) {
    return oneLine(finding.title + (finding.title.empty() || finding.note.empty() ? "" : ": ") +
                   finding.note);
}

std::string kindAndRemarks(const Finding& finding) {
    return fmt::format("{}{}{}", name(finding.kind), remarks(finding).empty() ? "" : ". ", remarks(finding));
}

std::string listText(const Result& result, const std::function<std::string(const Finding&)>& lineOf) {
    std::string text;
    std::size_t regions = 0;
    std::size_t region = 0;
    for (const Finding* finding : result.listed()) {
        if (std::exchange(region, finding->constraint.region) != finding->constraint.region) {
            text += fmt::format("{} region {}:\n", regions == 0 ? "either" : "or", regions + 1);
            ++regions;
        }
        text += (region > 0 ? "  " : "") + lineOf(*finding) + '\n';
    }
    return text;
}

std::string plainText(const Result& result) {
    std::string text = listText(result, [&](const Finding& finding) { return result.textOf(finding); });
    if (result.goal.objective)
        text += objectiveText(*result.goal.objective, result.columns) + '\n';
    if (result.goal.objective && !result.goal.supposed.empty())
        text += "supposing " + conditionsText(result) + '\n';
    return text;
}

std::string conditionsText(const Result& result) {
    std::string text;
    for (const Finding& condition : result.goal.supposed)
        text += (text.empty() ? "" : "; ") + result.textOf(condition);
    return text;
}

} // namespace fenceline
