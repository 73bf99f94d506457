#include "engine/judge/shapes/lasting_bounds.h"

#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

Course courseOf(const Term& end, const Evidence& evidence) {
    return evidence.timeline().courseOf(evidence.points().positions()[end.column], end.coefficient);
}

ShapeCandidate fixedAt(ShapeCandidate range, double limit) {
    range.limit = limit;
    range.isFixed = true;
    range.isSharp = false;
    return range;
}

/// A date has no range, and a year no ceiling. Nor has a month that is still on its way to December.
std::optional<ShapeCandidate> rangeOfTime(const ShapeCandidate& range, TimeUnit unit, const Course& course,
                                          const Evidence& evidence) {
    const Extent& extent = evidence.extents()[range.form[0].column];
    const bool isUpper = range.form[0].coefficient > 0;
    if (runsOn(unit))
        return isUpper || unit == TimeUnit::Moment ? std::nullopt : std::optional(range);
    // Only time can show that the other months never come.
    if (evidence.timeline().isKnown() ? !course.moves() : unit > TimeUnit::Week)
        return range;
    if (isUpper)
        return extent.max == lastOf(unit) ? std::optional(range) : std::nullopt;
    return fixedAt(range, unit >= TimeUnit::Hour || extent.min == 0 ? 0 : -1);
}

std::optional<ShapeCandidate> lastingRange(const ShapeCandidate& range, const Evidence& evidence) {
    const Term& end = range.form[0];
    const Course course = courseOf(end, evidence);
    if (const TimeUnit unit = evidence.timeUnit(end.column); unit != TimeUnit::None)
        return rangeOfTime(range, unit, course, evidence);
    if (!course.moves())
        return range;
    const std::vector<RankedRow> top = evidence.top(range.form, threshold::rowsInCrowd);
    if (top.front().height <= 0)
        return fixedAt(range, 0);
    // Shares and percentages that have come to the full stop there.
    if (const double full = top.front().height; (full == 1 || full == 100) && top.back().height == full)
        return fixedAt(range, full);
    if (course.wanders)
        return course.retreats ? std::optional(range) : std::nullopt;
    // Its level is steady and only its peaks have grown, so it needs no more than the room that a step has.
    const double span = evidence.extents()[end.column].span();
    const double least = top.front().height + (threshold::roomForSteps - 1) * span;
    return fixedAt(range, roundestBetween(least, least + span / 2));
}

/// Columns that wander apart keep their order for a while by chance. It is a law if rows lie on it, or if its
/// sides move together.
bool lastsAsOrdering(const ShapeCandidate& rule, const Evidence& evidence) {
    const Course course = evidence.courseOf(rule.form);
    const auto spreadOf = [&](const Form& form) { return deviationOf(evidence.sample().knownHeights(form)); };
    const auto isFollowed = [&](const Term& term) { return spreadOf(rule.form) < spreadOf({term}) / 2; };
    return !course.moves() || (!course.retreats && ((rule.isSharp && !course.advances) ||
                                                    std::ranges::all_of(rule.form, isFollowed)));
}

/// Some sum of columns that wander always seems steady. That means something for two of them, or for a plain
/// sum with a limit that rows come back to.
bool lastsAsSum(const ShapeCandidate& rule, const Evidence& evidence) {
    const Course course = evidence.courseOf(rule.form);
    return !course.moves() &&
           (!evidence.hasMovingColumn(columnsOf(rule.form)) || (rule.isFixed && course.isCapped) ||
            (columnsOf(rule.form).size() == 2 && course.slowShare < threshold::steadyShare));
}

} // namespace

bool runsAhead(const Term& end, const Evidence& evidence) {
    return courseOf(end, evidence).advances || (end.coefficient > 0 && runsOn(evidence.timeUnit(end.column)));
}

std::optional<ShapeCandidate> lastingPartOf(const ShapeCandidate& rule, const Evidence& evidence) {
    if (std::isfinite(rule.ceiling)) // An infeasible row vouches for it.
        return rule;
    if (rule.form.size() == 1 && isLinear(rule.form))
        return lastingRange(rule, evidence);
    return (isOrdering(rule) ? lastsAsOrdering : lastsAsSum)(rule, evidence) ? std::optional(rule)
                                                                             : std::nullopt;
}

bool lastsAsEquality(const ShapeCandidate& equality, const Evidence& evidence) {
    return equality.allowance <= threshold::errorsInEquality * evidence.noise(equality.form) ||
           !evidence.hasMovingColumn(columnsOf(equality.form)) ||
           evidence.courseOf(equality.form).slowShare < threshold::steadyShare;
}

bool fixesTime(const Constraint& equality, const Evidence& evidence) {
    const Columns columns = columnsOf(equality.form);
    if (columns.size() == 1)
        return evidence.timeUnit(columns[0]) != TimeUnit::None ||
               namesTime(evidence.points().names()[columns[0]]);
    const auto goesOn = [&](std::size_t column) { return runsOn(evidence.timeUnit(column)); };
    const auto canKeepUp = [&](std::size_t column) {
        return goesOn(column) ||
               (evidence.timeUnit(column) == TimeUnit::None && evidence.extents()[column].span() != 1);
    };
    return std::ranges::any_of(columns, goesOn) && std::ranges::count_if(columns, canKeepUp) == 1;
}

} // namespace fenceline
