#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/export/logic.h"
#include "engine/export/python_cells.h"
#include "engine/export/python_laws.h"
#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/solve/identifiers.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

constexpr Notation::Patterns patterns{"{0}**2",
                                      "{0}*{1}",
                                      "call(math.sin, {2})",
                                      "call(math.exp, {2})",
                                      "call(math.log, {2})",
                                      "call(math.sqrt, {2})",
                                      "call(lambda x: 1/x, {2})",
                                      "call(lambda x: (1 + math.tanh(x/2))/2, {2})"};

constexpr std::string_view callFunction = R"(

def call(function, number):
    """Where the function is not defined, the result fails every comparison."""
    try:
        return function(number)
    except (ArithmeticError, ValueError):
        return math.nan
)";

std::string objectiveFunction(const Objective& objective, std::span<const ModelColumn> fields) {
    std::vector<std::string> cells(fields.size());
    std::ranges::transform(fields, cells.begin(), pythonCell);
    return fmt::format("\n\ndef objective(row):\n    \"\"\"The value to {}.\"\"\"\n    return {}\n",
                       objective.maximises ? "maximise" : "minimise",
                       Notation{cells, pythonNumber, patterns}.sum(objective.form, objective.constant));
}

} // namespace

std::string pythonText(const Result& result) {
    const std::vector<std::string> names = identifiers(result.columns);
    const LawColumns columns(result);
    const PythonLaws laws(result);
    const bool isStraight = result.isStraight();
    std::string text =
        fmt::format(R"("""{}"""
{}{}{}{}

def is_feasible(row):
    """Whether the row, a mapping from column names to numbers, satisfies every constraint that needs no blank."""
    try:
)",
                    provenance(result), isStraight ? "" : "import math\n", pythonReaders(columns.fields),
                    isStraight ? "" : callFunction, laws.definitions);
    for (const std::size_t column : usedColumns(result.constraints()))
        text += fmt::format("        {} = {}\n", names[column], pythonCell(columns.fields[column]));
    if (!result.laws.empty())
        text += "        if not keeps_laws(row):\n            return False\n";
    text += "    except ValueError:  # Text or an infinity.\n        return False\n";
    const Clauses clauses(
        result, [notation = Notation{names, pythonNumber, patterns}](const Finding& finding) {
            const double tolerance = finding.constraint.tolerance;
            Clauses::Texts parts =
                infixComparisons(finding.constraint, notation, tolerance > 0 ? pythonNumber(tolerance) : "");
            std::string unlessBlank;
            for (const std::size_t column : columnsOf(finding.constraint.form))
                unlessBlank += notation.names[column] + " is None or ";
            for (std::string& part : parts) {
                if (const std::size_t equals = part.find(" = "); equals != std::string::npos)
                    part.insert(equals + 1, "=");
                part = fmt::format("{:{}}{}{},  # {}\n", "", finding.constraint.region > 0 ? 12 : 8,
                                   unlessBlank, part, kindAndRemarks(finding));
            }
            return parts;
        });
    text += fmt::format("    return all([\n{}", fmt::join(clauses.common, ""));
    if (!clauses.alternatives.empty())
        text += fmt::format("        {},\n",
                            fmt::join(clauses.eachAlternative("all([\n{}        ])", ""), " or "));
    return text + "    ])\n" + laws.acrossRows +
           (result.goal.objective ? objectiveFunction(*result.goal.objective, columns.fields) : "");
}

} // namespace fenceline
