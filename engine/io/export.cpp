#include "engine/io/export.h"

#include "engine/base/error.h"
#include "engine/base/lookup.h"
#include "engine/io/infix.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/format.h>

#include <array>

namespace fenceline {

std::span<const ExportFormat> exportFormats() {
    static constexpr std::array formats{
        ExportFormat{"text", "Text", "txt", plainText},
        ExportFormat{"minizinc", "MiniZinc", "mzn", miniZincText},
        ExportFormat{"lp", "CPLEX LP", "lp", lpText},
        ExportFormat{"smtlib", "SMT-LIB", "smt2", smtLibText},
        ExportFormat{"latex", "LaTeX", "tex", latexText},
        ExportFormat{"python", "Python", "py", pythonText},
        ExportFormat{"excel", "Spreadsheet formula", "txt", spreadsheetText},
        ExportFormat{"json", "JSON", "json", jsonText},
    };
    return formats;
}

const ExportFormat& findExportFormat(std::string_view name) {
    return lookUp(exportFormats(), &ExportFormat::name, name, "format");
}

std::string exportText(const ExportFormat& format, const Result& result) {
    if (result.findings.empty())
        throw Error("There is no constraint to export.");
    return format.write(result);
}

std::string provenance(const Result& result) {
    const std::size_t given = std::ranges::count(result.findings, Kind::Given, &Finding::kind);
    return fmt::format("{} learned by Fenceline from {}{}.",
                       counted(result.findings.size() - given, "constraint"), counted(result.rows, "row"),
                       given == 0 ? "" : fmt::format(", and {} given by the user", given));
}

std::string listText(const Result& result, const std::function<std::string(const Finding&)>& lineOf) {
    const Clauses clauses(result, [&](const Finding& finding) {
        return Clauses::Texts{(finding.constraint.region > 0 ? "  " : "") + lineOf(finding) + '\n'};
    });
    return fmt::format("{}{}{}", fmt::join(clauses.common, ""), clauses.alternatives.empty() ? "" : "either ",
                       fmt::join(clauses.eachAlternative("region {1}:\n{0}", ""), "or "));
}

std::string plainText(const Result& result) {
    const std::string text = listText(
        result, [&](const Finding& finding) { return constraintText(finding.constraint, result.columns); });
    return result.objective ? text + objectiveText(*result.objective, result.columns) + '\n' : text;
}

} // namespace fenceline
