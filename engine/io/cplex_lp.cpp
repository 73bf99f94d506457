#include "engine/io/export.h"
#include "engine/io/identifiers.h"
#include "engine/model/number.h"

#include <fmt/core.h>

namespace fenceline {

namespace {

/// Some readers take no line longer than 510 characters.
std::string wrappedSum(const Form& form, Names names) {
    std::size_t written = 0;
    return sumText(form, [&](double size, std::size_t column) {
        const bool breaks = ++written % 4 == 0 && written < form.size();
        return fmt::format("{}{}{}", size == 1 ? "" : numberText(size) + ' ', names[column],
                           breaks ? "\n  " : "");
    });
}

std::string objectiveSection(const std::optional<Objective>& objective, Names names) {
    if (!objective)
        return fmt::format(
            "\\ Put your own objective in place of this empty one.\nMinimize\n objective: 0 {}\n", names[0]);
    // GLPK reads no constant in an objective.
    const std::string remark = objective->constant == 0 ? ""
                                                        : fmt::format("\\ Add {} to the objective's value.\n",
                                                                      numberText(objective->constant));
    return fmt::format("{}{}\n objective: {}\n", remark, objective->maximises ? "Maximize" : "Minimize",
                       wrappedSum(objective->form, names));
}

} // namespace

std::string lpText(const Result& result) {
    const std::vector<std::string> names = identifiers(result.columns);
    std::string text = fmt::format("\\ {}\n", provenance(result));
    for (std::size_t column = 0; column < names.size(); ++column)
        if (const std::string meaning = meaningOf(names[column], result.columns[column]); !meaning.empty())
            text += fmt::format("\\ {} is {}\n", names[column], meaning);
    text += objectiveSection(result.objective, names) + "Subject To\n";

    for (std::size_t index = 0; index < result.findings.size(); ++index) {
        const Finding& finding = result.findings[index];
        const Constraint& constraint = finding.constraint;
        const std::string sum = wrappedSum(constraint.form, names);
        const auto addRow = [&](std::string_view suffix, std::string_view relation, double bound) {
            if (std::isfinite(bound))
                text += fmt::format(" {}{}{}: {} {} {}\n", name(finding.kind), index + 1, suffix, sum,
                                    relation, numberText(bound));
        };
        if (constraint.isEquality() && constraint.tolerance == 0) {
            addRow("", "=", constraint.upper);
        } else {
            addRow("_low", ">=", constraint.lower - constraint.tolerance);
            addRow("_high", "<=", constraint.upper + constraint.tolerance);
        }
    }

    // Without this, the format would keep every variable at 0 or above.
    text += "Bounds\n";
    std::string wholes;
    for (std::size_t column = 0; column < names.size(); ++column) {
        text += fmt::format(" {} free\n", names[column]);
        wholes += result.extents[column].whole ? fmt::format(" {}\n", names[column]) : "";
    }
    return text + (wholes.empty() ? "" : "General\n" + wholes) + "End\n";
}

} // namespace fenceline
