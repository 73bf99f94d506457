#include "engine/io/check_report.h"

#include "engine/data/row_list.h"
#include "engine/io/csv.h"
#include "engine/io/json.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/format.h>

#include <map>

namespace fenceline {
namespace {

/// Worked out once for each end of each constraint.
class BrokenTexts {
public:
    explicit BrokenTexts(const Check& check) {
        for (std::size_t constraint = 0; constraint < check.model.constraints.size(); ++constraint)
            texts_.push_back(
                {brokenText(check, {0, constraint, 0, false}), brokenText(check, {0, constraint, 0, true})});
    }

    const std::string& of(const Breach& breach) const {
        return texts_[breach.constraint][breach.isAbove ? 1 : 0];
    }
    std::string withAmount(const Breach& breach) const {
        return std::isinf(breach.amount) ? of(breach) + " where it is not defined"
                                         : fmt::format("{} by {:.10g}", of(breach), breach.amount);
    }

private:
    std::vector<std::array<std::string, 2>> texts_;
};

} // namespace

std::string brokenText(const Check& check, const Breach& breach) {
    Constraint side = check.model.constraints[breach.constraint];
    if (std::isfinite(side.upper - side.lower) && !side.isEquality())
        (breach.isAbove ? side.lower : side.upper) = breach.isAbove ? -infinity : infinity;
    return constraintText(side, check.model.names) +
           (side.region > 0 ? fmt::format(" of region {}", side.region) : "");
}

std::vector<BreachCount> breachCounts(const Check& check) {
    const BrokenTexts texts(check);
    std::map<std::string_view, std::size_t> byText;
    for (const Breach& breach : check.breaches)
        ++byText[texts.of(breach)];
    std::vector<BreachCount> counts;
    counts.reserve(byText.size());
    for (const auto& [text, rows] : byText)
        counts.push_back({std::string(text), rows});
    std::ranges::stable_sort(counts, std::greater(), &BreachCount::rows);
    return counts;
}

std::string checkSummary(const Check& check) {
    const std::size_t rows = check.table->rows();
    std::string text =
        check.brokenRows == 0
            ? fmt::format("No constraint is broken in {}.", counted(rows, "row"))
            : fmt::format("Outside the constraints: {} of {} ({:.3g}%).", fmt::group_digits(check.brokenRows),
                          counted(rows, "row"),
                          100 * static_cast<double>(check.brokenRows) / static_cast<double>(rows));
    if (!check.incompleteRows.empty())
        text += fmt::format(" A missing number leaves {} checked only in part, first row {}.",
                            counted(check.incompleteRows.size(), "row"), check.incompleteRows.front());
    return text;
}

std::string checkText(const Check& check) {
    const BrokenTexts texts(check);
    std::string text;
    for (const Breach& breach : check.breaches)
        text += fmt::format("row {} breaks {}\n", breach.row, texts.withAmount(breach));
    return text;
}

std::string checkCsv(const Check& check) {
    RowList rows;
    for (const Breach& breach : check.breaches)
        if (rows.empty() || rows.back() != breach.row - 1)
            rows.push_back(breach.row - 1);
    return csvText(*check.table, rows, [&check, texts = BrokenTexts(check)](std::size_t row) {
        std::string status;
        for (auto breach = std::ranges::lower_bound(check.breaches, row + 1, {}, &Breach::row);
             breach != check.breaches.end() && breach->row == row + 1; ++breach)
            status += (status.empty() ? "breaks " : "; ") + texts.withAmount(*breach);
        return status;
    });
}

std::string checkJson(const Check& check) {
    std::vector<std::string> texts(check.model.constraints.size());
    std::ranges::transform(check.model.constraints, texts.begin(),
                           [&](const Constraint& each) { return constraintText(each, check.model.names); });
    QJsonArray violations;
    for (const Breach& breach : check.breaches)
        violations.append(QJsonObject{{"row", toJson(breach.row)},
                                      {"constraint", toJson(breach.constraint)},
                                      {"text", toJson(texts[breach.constraint])},
                                      {"amount", breach.amount}});
    return jsonText(QJsonObject{{"format", 1},
                                {"rows", toJson(check.table->rows())},
                                {"violating_rows", toJson(check.brokenRows)},
                                {"incomplete_rows", toJson(check.incompleteRows)},
                                {"violations", violations}});
}

} // namespace fenceline
