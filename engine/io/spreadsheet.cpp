#include "engine/base/error.h"
#include "engine/io/export.h"
#include "engine/io/infix.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

/// A, B, ..., Z, AA, AB, ...
std::string letters(std::size_t position) {
    return (position >= 26 ? letters(position / 26 - 1) : "") + static_cast<char>('A' + position % 26);
}

} // namespace

std::string spreadsheetText(const Result& result) {
    std::vector<std::string> cells;
    std::vector<std::string> used;
    std::vector<std::string> legend;
    for (std::size_t column = 0; column < result.columns.size(); ++column)
        cells.push_back(letters(result.positions[column]) + '2');
    for (const std::size_t column : usedColumns(result.constraints())) {
        used.push_back(cells[column]);
        legend.push_back(
            fmt::format("{}: {}", letters(result.positions[column]), quotedName(result.columns[column])));
    }
    // A spreadsheet reads -A1^2 as (-A1)^2.
    const Notation notation{
        cells,
        numberText,
        {"{0}*{0}", "{0}*{1}", "SIN({2})", "EXP({2})", "LN({2})", "SQRT({2})", "1/{0}", "1/(1+EXP(-({2})))"}};
    const Clauses clauses(result, [&](const Finding& finding) {
        const double slack = allowance(finding.constraint, result.extents);
        Clauses::Texts parts =
            infixComparisons(finding.constraint, notation, slack > 0 ? numberText(slack) : "");
        for (std::string& part : parts) {
            std::erase(part, ' ');
            part = isLinear(finding.constraint.form) ? part : fmt::format("IFERROR({},FALSE)", part);
        }
        return parts;
    });
    Clauses::Texts tests = clauses.common;
    if (!clauses.alternatives.empty())
        tests.push_back(fmt::format("OR({})", fmt::join(clauses.eachAlternative("AND({})", ","), ",")));
    // A blank cell would count as 0, so a row with one gets no verdict.
    const std::string formula = fmt::format(R"(=IF(COUNT({})<{},"",AND({})))", fmt::join(used, ","),
                                            used.size(), fmt::join(tests, ","));
    if (tests.size() > 255 || formula.size() > 8192)
        throw Error("A spreadsheet formula holds at most 255 comparisons and 8,192 characters, and this one "
                    "would have {} and {}. "
                    "Switch some constraints off, or choose another format.",
                    tests.size(), formula.size());
    const std::optional<Objective>& objective = result.objective;
    if (!objective)
        return fmt::format("Feasible ({})\n{}\n", fmt::join(legend, " / "), formula);
    std::string value = notation.sum(objective->form, objective->constant);
    std::erase(value, ' ');
    return fmt::format("Feasible ({})\tObjective ({})\n{}\t={}\n", fmt::join(legend, " / "),
                       objectiveText(*objective, result.columns), formula, value);
}

} // namespace fenceline
