#include "engine/learn/reporter.h"

#include "engine/base/stop.h"
#include "engine/judge/shapes/shape_candidate.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/interval.h"
#include "engine/model/number.h"

namespace fenceline {

/// Of a line that is still moving: enough to draw it within a pixel.
constexpr int digitsShown = 5;

Line Reporter::lineOf(const HalfSpace& side, std::size_t id) const {
    if (!isLinear(side.form)) { // Its terms may all but cancel.
        const double unit = std::abs(side.form[0].coefficient);
        Form form = side.form;
        for (Term& term : form)
            term.coefficient = roundToDigits(term.coefficient / unit, digitsShown + 1);
        return {id, upright({form, -infinity, roundToDigits(side.limit / unit, digitsShown + 1)})};
    }
    int digits = 0;
    const Term unit = weightiest(side.form, extents_);
    const Form form =
        decimalForm(side.form, unit, extents_, [&](const Form&) { return ++digits == digitsShown; });
    // Rounding turns the plane about the rows' mean, however far that is from the origin.
    const std::vector<double> means = meansOf(extents_);
    const double distance = (side.limit - valueAt(side.form, means)) / std::abs(unit.coefficient);
    return {id, upright({form, -infinity,
                         roundTo(valueAt(form, means) + distance, decade(distance) + 2 - digitsShown)})};
}

void Reporter::show(Stage stage, std::vector<Line> lines) {
    stopIfAsked();
    for (Line& line : lines) // A bound that still rests on a row has all of that row's digits.
        for (double* bound : {&line.constraint.lower, &line.constraint.upper})
            if (isLinear(line.constraint.form))
                *bound = roundTo(*bound,
                                 decade(intervalOf(line.constraint.form, extents_).span()) + 1 - digitsShown);
    const auto isSame = [](const Line& one, const Line& other) { return one.constraint == other.constraint; };
    if (!observer_ || std::ranges::equal(lines, shown_, isSame))
        return;
    auto snapshot = std::make_shared<Snapshot>(Snapshot{stage, epochs_, lines});
    for (const Line& line : shown_)
        if (std::ranges::count(lines, line.id, &Line::id) == 0)
            snapshot->lines.push_back({line.id, line.constraint, true});
    shown_ = std::move(lines);
    observer_(std::move(snapshot));
}

void Reporter::show(Stage stage, std::span<const ShapeCandidate> rules) {
    // Ids are handed out whether or not anybody watches, so that watching changes nothing.
    std::vector<Line> lines;
    for (const Finding& finding : findingsOf(rules))
        lines.push_back({finding.id, finding.constraint});
    show(stage, std::move(lines));
}

std::vector<Finding> Reporter::findingsOf(std::span<const ShapeCandidate> rules) {
    std::vector<Finding> findings;
    for (const ShapeCandidate& rule : rules) {
        const bool isUpper = rule.form[0].coefficient > 0;
        const Constraint own = isUpper ? Constraint{rule.form, -infinity, rule.limit}
                                       : Constraint{negated(rule.form), -rule.limit, infinity};
        const auto opposite = std::ranges::find_if(findings, [&](const Finding& finding) {
            return finding.kind == rule.kind && finding.constraint.form == own.form;
        });
        if (opposite != findings.end()) {
            opposite->constraint.lower = std::max(opposite->constraint.lower, own.lower);
            opposite->constraint.upper = std::min(opposite->constraint.upper, own.upper);
            opposite->risk += rule.risk;
            (isUpper ? opposite->isSharpAbove : opposite->isSharpBelow) = rule.isSharp;
            continue;
        }
        std::size_t id = rule.id;
        if (id == SIZE_MAX) {
            const auto known = std::ranges::find(ids_, rule.form, &std::pair<Form, std::size_t>::first);
            id = known != ids_.end() ? known->second : ids_.emplace_back(rule.form, newId()).second;
        }
        findings.push_back({.constraint = own,
                            .kind = rule.kind,
                            .origin = rule.origin,
                            .id = id,
                            .risk = rule.risk,
                            .isSharpBelow = rule.isSharp && !isUpper,
                            .isSharpAbove = rule.isSharp && isUpper});
    }
    for (Finding& finding : findings)
        finding.constraint = upright(finding.constraint);
    return findings;
}

} // namespace fenceline
