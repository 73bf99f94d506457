#include "engine/io/export.h"
#include "engine/io/identifiers.h"
#include "engine/io/infix.h"
#include "engine/model/number.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

std::string literal(double value) {
    return fmt::format(fmt::runtime(isWhole(value) && std::abs(value) < 1e15 ? "{}" : "exact({})"),
                       numberText(value));
}

std::string stringLiteral(const std::string& text) {
    std::string quoted = "\"";
    for (const char character : text) {
        if (character == '"' || character == '\\')
            quoted += '\\';
        quoted += character;
    }
    return quoted + '"';
}

std::string objectiveFunction(const Objective& objective, Names columns) {
    std::vector<std::string> cells;
    for (const std::string& column : columns)
        cells.push_back(fmt::format("exact(row[{}])", stringLiteral(column)));
    return fmt::format("\n\ndef objective(row):\n    \"\"\"The value to {}.\"\"\"\n    return {}{}\n",
                       objective.maximises ? "maximise" : "minimise",
                       infixSum(objective.form, cells, literal), constantText(objective.constant, literal));
}

} // namespace

std::string pythonText(const Result& result) {
    const std::vector<std::string> names = identifiers(result.columns);
    std::string text = fmt::format(R"("""{}"""
from fractions import Fraction


def exact(number):
    """The number as it is written: 0.1 is one tenth."""
    return Fraction(str(number))


def is_feasible(row):
    """Whether the row, a mapping from column names to numbers, satisfies every constraint."""
)",
                                   provenance(result));
    for (std::size_t column = 0; column < names.size(); ++column)
        if (result.uses(column))
            text += fmt::format("    {} = exact(row[{}])\n", names[column],
                                stringLiteral(result.columns[column]));
    text += "    return all([\n";
    for (const Finding& finding : result.findings) {
        const double tolerance = finding.constraint.tolerance;
        for (std::string part :
             infixComparisons(finding.constraint, names, tolerance > 0 ? literal(tolerance) : "", literal)) {
            if (const std::size_t equals = part.find(" = "); equals != std::string::npos)
                part.insert(equals + 1, "=");
            text += fmt::format("        {},  # {}\n", part, name(finding.kind));
        }
    }
    return text + "    ])\n" + (result.objective ? objectiveFunction(*result.objective, result.columns) : "");
}

} // namespace fenceline
