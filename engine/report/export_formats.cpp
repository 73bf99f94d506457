#include "engine/report/export_formats.h"

#include "engine/base/error.h"
#include "engine/base/lookup.h"
#include "engine/export/law_columns.h"
#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/report/report.h"
#include "engine/solve/decision.h"

#include <fmt/ranges.h>

#include <array>

namespace fenceline {

std::span<const ExportFormat> exportFormats() {
    static constexpr std::array formats{
        ExportFormat{"text", "Text", "txt", plainText},
        ExportFormat{"minizinc", "MiniZinc", "mzn", miniZincText, fitsMiniZinc, true},
        ExportFormat{"lp", "CPLEX LP", "lp", lpText, fitsLp, true},
        ExportFormat{"smtlib", "SMT-LIB", "smt2", smtLibText, fitsSmtLib, true},
        ExportFormat{"latex", "LaTeX", "tex", latexText, nullptr, true},
        ExportFormat{"python", "Python", "py", pythonText, fitsPython, false, whyPythonCannotRead},
        ExportFormat{"excel", "Spreadsheet formula", "txt", spreadsheetText, fitsSpreadsheet},
        ExportFormat{"json", "JSON", "json", jsonText},
        ExportFormat{"sql", "SQL", "sql", sqlText, fitsSql, false, whySqlCannotRead},
        ExportFormat{"minizinc-model", "MiniZinc without data", "mzn", miniZincModelText, fitsMiniZinc, true},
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
    const Result asked = format.optimises ? posed(result) : result;
    return format.write(format.canSay ? spelledOut(asked) : asked);
}

std::vector<std::string> exportNotes(const ExportFormat& format, const Result& result) {
    constexpr std::size_t mostNamed = 5;
    std::vector<std::string> texts;
    for (const Result whole = spelledOut(result); const Finding& finding : whole.laws)
        if (format.canSay != nullptr && !format.canSay(*finding.law))
            texts.push_back(excerpt(whole.textOf(finding)));
    std::vector<std::string> notes;
    if (!texts.empty())
        notes.push_back(
            fmt::format("{} cannot say {}, so the export only names {}: {}{}.", format.title,
                        counted(texts.size(), "rule"), texts.size() == 1 ? "it" : "them",
                        fmt::join(std::span(texts).first(std::min(texts.size(), mostNamed)), "; "),
                        texts.size() > mostNamed ? "; and more" : ""));
    if (format.write == lpText && !areLinear(result.constraints()))
        notes.push_back(fmt::format(
            "{} has no curves, so the export {}. Its region differs from the model's.", format.title,
            result.straightBounds.empty() ? "only names them"
                                          : "has straight bounds around the rows in their place"));
    if (format.whyUnreadable == nullptr || !result.table)
        return notes;
    for (const LawColumns columns(result); const std::size_t place : columns.read)
        if (const std::string_view why = format.whyUnreadable((*result.table)[columns.positions[place]]);
            !why.empty())
            notes.push_back(fmt::format("The {} export cannot read '{}' as a check does: {}.", format.title,
                                        columns.names[place], why));
    return notes;
}

} // namespace fenceline
