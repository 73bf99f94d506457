#include "engine/export/dialects.h"
#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/export/law_columns.h"
#include "engine/export/python_cells.h"
#include "engine/export/python_laws.h"
#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/solve/identifiers.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

/// A constraint is broken where it divides by 0.
const Dialect& curveDialect() {
    static const Dialect dialect = amended(
        {{"/", {"call(lambda x: 1/x, {})"}}, {"sigmoid", {"call(lambda x: (1 + math.tanh(x/2))/2, {})"}}},
        pythonDialect());
    return dialect;
}

constexpr std::string_view callFunction = R"(

def call(function, *numbers):
    """Where the function is not defined, the result fails every comparison."""
    try:
        return function(*numbers)
    except OverflowError:
        return math.inf
    except (ArithmeticError, ValueError):
        return math.nan
)";

std::string objectiveFunction(const Objective& objective, std::span<const ModelColumn> fields) {
    std::vector<std::string> cells(fields.size());
    std::ranges::transform(fields, cells.begin(), pythonCell);
    return fmt::format(
        "\n\ndef objective(row):\n    \"\"\"The value to {}.\"\"\"\n    return {}\n",
        objective.maximises ? "maximise" : "minimise",
        Notation{&curveDialect(), cells, pythonNumber}.sum(objective.form, objective.constant));
}

} // namespace

std::string pythonText(const Result& result) {
    const std::vector<std::string> names = identifiers(result.columns);
    const LawColumns columns(result);
    const PythonLaws laws(result);
    const bool isStraight =
        result.isStraight() && (laws.definitions + laws.acrossRows).find("math.") == std::string::npos;
    std::string text =
        fmt::format(R"("""{}"""
{}{}{}{}

def is_feasible(row):
    """Whether the row, a mapping from column names to numbers, satisfies every constraint that needs no blank."""
    try:
)",
                    provenance(result), (isStraight ? "" : "import math\n") + laws.imports,
                    pythonReaders(columns.fields), isStraight ? "" : callFunction, laws.definitions);
    for (const std::size_t column : usedColumns(result.constraints()))
        text += fmt::format("        {} = {}\n", names[column], pythonCell(columns.fields[column]));
    if (!result.laws.empty())
        text += "        if not keeps_laws(row):\n            return False\n";
    text += "    except ValueError:  # Text or an infinity.\n        return False\n";
    const Clauses clauses(
        result, [notation = Notation{&curveDialect(), names, pythonNumber}](const Finding& finding) {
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
