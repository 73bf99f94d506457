#include "engine/solve/decision.h"

#include "engine/base/error.h"
#include "engine/model/number.h"
#include "engine/solve/decision_text.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

/// Each row gets a column for its share, and each blended column an equation.
void addBlend(Result& result, const Decision& decision) {
    const std::size_t width = result.columns.size();
    const auto add = [&](const Constraint& constraint) {
        result.findings.push_back({.constraint = constraint, .kind = Kind::Blend, .origin = Origin::User});
    };
    Form total;
    for (const Share& share : decision.shares) {
        total.push_back({result.columns.size(), 1});
        result.columns.push_back(fmt::format("share of row {}", share.row + 1));
        result.extents.push_back({.min = 0, .max = 1, .mean = 0.5, .whole = false});
        add({{total.back()}, 0, 1});
    }
    add({total, 1, 1});
    for (std::size_t column = 0; column < width; ++column) {
        Form miss{{column, 1}};
        for (std::size_t place = 0; place < decision.shares.size(); ++place)
            if (const double cell =
                    (*result.table)[result.positions[column]].values[decision.shares[place].row];
                cell != 0)
                miss.push_back({width + place, -cell});
        if (std::isfinite(decision.play[column]))
            add({miss, 0, 0, roundToDigits(decision.play[column], 12)});
    }
}

} // namespace

Result posed(Result result) {
    result.goal.decision = decisionOf(result);
    if (!result.goal.decision)
        return result;
    const Decision& decision = *result.goal.decision;
    if (decision.warrant == Warrant::Arrays) {
        const RowList computed = usedColumns(decision.reaches);
        std::erase_if(result.findings, [&](const Finding& finding) {
            return finding.describes() && !shared(columnsOf(finding.constraint.form), computed).empty();
        });
        for (const Constraint& reach : decision.reaches)
            result.findings.push_back(
                {.constraint = reach, .kind = Kind::Range, .origin = Origin::ColumnRange});
    }
    for (const Finding& condition : result.goal.supposed)
        (condition.law ? result.laws : result.findings).push_back(condition);
    // The answer names the laws that it breaks. With them, a solver would not find it.
    if (decision.warrant != Warrant::Arrays)
        std::erase_if(result.laws,
                      [&](const Finding& law) { return std::ranges::count(decision.leftOut, law.id) > 0; });
    if (decision.warrant == Warrant::Rows && decision.hasPoint())
        addBlend(result, decision);
    // No solver may find a point where the rows allow none.
    else if (decision.warrant == Warrant::Rows)
        throw Error("{} So there is no model to export: change the conditions or the leeway.",
                    accountOf(result).headline);
    return result;
}

} // namespace fenceline
