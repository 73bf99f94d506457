#include "engine/io/check_report.h"

#include "engine/io/json.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

std::vector<std::string> constraintTexts(const NamedConstraints& model) {
    std::vector<std::string> texts(model.constraints.size());
    std::ranges::transform(model.constraints, texts.begin(),
                           [&](const Constraint& each) { return constraintText(each, model.names); });
    return texts;
}

} // namespace

std::string checkSummary(const Check& check) {
    std::string text = check.brokenRows == 0
                           ? fmt::format("No constraint is broken in {}.", counted(check.rows, "row"))
                           : fmt::format("A constraint is broken in {} of {}.",
                                         fmt::group_digits(check.brokenRows), counted(check.rows, "row"));
    if (!check.incompleteRows.empty())
        text += fmt::format(" A missing number leaves {} checked only in part, first row {}.",
                            counted(check.incompleteRows.size(), "row"), check.incompleteRows.front());
    return text;
}

std::string checkText(const Check& check) {
    const std::vector<std::string> texts = constraintTexts(check.model);
    std::string text;
    for (const Breach& breach : check.breaches) {
        const std::size_t region = check.model.constraints[breach.constraint].region;
        text += fmt::format("row {} breaks {}{} {}\n", breach.row, texts[breach.constraint],
                            region > 0 ? fmt::format(" of region {}", region) : "",
                            std::isinf(breach.amount) ? "where it is not defined"
                                                      : fmt::format("by {:.10g}", breach.amount));
    }
    return text;
}

std::string checkJson(const Check& check) {
    const std::vector<std::string> texts = constraintTexts(check.model);
    QJsonArray violations;
    for (const Breach& breach : check.breaches)
        violations.append(QJsonObject{{"row", toJson(breach.row)},
                                      {"constraint", toJson(breach.constraint)},
                                      {"text", toJson(texts[breach.constraint])},
                                      {"amount", breach.amount}});
    return jsonText(QJsonObject{{"format", 1},
                                {"rows", toJson(check.rows)},
                                {"violating_rows", toJson(check.brokenRows)},
                                {"incomplete_rows", toJson(check.incompleteRows)},
                                {"violations", violations}});
}

} // namespace fenceline
