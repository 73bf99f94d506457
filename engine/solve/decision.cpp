#include "engine/geometry/contradiction.h"
#include "engine/measure/slack.h"
#include "engine/model/number.h"
#include "engine/solve/optimiser.h"
#include "engine/solve/ticks.h"
#include "engine/study/law_picture.h"

namespace fenceline {
namespace {

constexpr std::size_t mostTrades = 12;

/// The power of ten that is about this share of what the rows span, and whole if they are.
double stepOf(const Form& form, const Points& points, double share) {
    const double step = decimal(1, decade(3 * share * quantileSpan(form, points)));
    const bool isStepped = std::ranges::all_of(form, [&](const Term& term) {
        return !term.curve && points.extents()[term.column].whole && isWhole(term.coefficient);
    });
    return isStepped ? std::max(step, 1.0) : step;
}

Constraint nearerEnd(Constraint constraint, const std::vector<double>& point) {
    if (constraint.isEquality())
        return constraint;
    if (isNearerLowerEnd(constraint, point))
        constraint.upper = infinity;
    else
        constraint.lower = -infinity;
    return constraint;
}

std::string boundsText(const Constraint& constraint) {
    if (std::isfinite(constraint.upper - constraint.lower))
        return numberText(constraint.lower) + " to " + numberText(constraint.upper);
    return std::isfinite(constraint.lower) ? "at least " + numberText(constraint.lower)
                                           : "at most " + numberText(constraint.upper);
}

/// It has a point, which gains nothing by breaking more laws.
bool isComparable(const Answer& answer, const Answer& other) {
    return answer.hasPoint() && std::ranges::all_of(answer.leftOut, [&](std::size_t id) {
               return std::ranges::count(other.leftOut, id) > 0;
           });
}

void addTrades(Decision& decision, const Result& result, const std::vector<Finding>& limits,
               Optimiser& optimiser) {
    for (const std::size_t place : decision.solution.binding) {
        const Finding& limit = limits[place];
        const Constraint end = nearerEnd(limit.constraint, decision.solution.point);
        if (limit.kind != Kind::Supposed)
            decision.binding.push_back(limit.id);
        // The rows keep what was learned from them, so while they hold the optimum back, that costs nothing.
        const bool isIdle = decision.warrant == Warrant::Rows && decision.distance == 0;
        const bool isSign = limit.kind == Kind::Range && end.lower == 0;
        if ((limit.kind < Kind::Given && isIdle) || isSign || decision.trades.size() == mostTrades)
            continue;
        const double step = stepOf(end.form, result.points.value(), 0.01);
        const auto widened = [step](Constraint constraint) {
            constraint.lower =
                std::isfinite(constraint.lower) ? roundToDigits(constraint.lower - step, 14) : -infinity;
            constraint.upper =
                std::isfinite(constraint.upper) ? roundToDigits(constraint.upper + step, 14) : infinity;
            return constraint;
        };
        std::vector<Finding> looser = limits;
        looser[place].constraint = widened(limit.constraint);
        const Answer answer =
            optimiser.solve(looser, decision.warrant == Warrant::SharpLimits ? infinity : result.goal.leeway);
        if (isComparable(answer, decision) &&
            std::abs(answer.solution.value - decision.solution.value) >
                3e-6 * quantileSpan(result.goal.objective.value_or(Objective()).form, result.points.value()))
            decision.trades.push_back(
                {constraintText(end, result.columns), boundsText(widened(end)), answer.solution.value});
    }
}

/// Conditions that cannot be met together, though they can without any one of them.
std::vector<std::string> conflictIn(Result result, const std::vector<Finding>& limits) {
    std::vector<Constraint> constraints(limits.size());
    std::ranges::transform(limits, constraints.begin(), &Finding::constraint);
    std::vector<std::string> texts;
    for (const std::size_t place : contradiction(constraints, result.extents))
        texts.push_back(result.textOf(limits[place]));
    if (!texts.empty())
        return texts;
    for (std::size_t place = result.goal.supposed.size(); place-- > 0;) {
        Result fewer = result;
        fewer.goal.supposed.erase(fewer.goal.supposed.begin() + static_cast<std::ptrdiff_t>(place));
        Optimiser optimiser(fewer);
        if (optimiser.solve(optimiser.limits(), result.goal.leeway).solution.status ==
            Solution::Status::Infeasible)
            result.goal.supposed = fewer.goal.supposed;
    }
    for (const Finding& condition : result.goal.supposed)
        texts.push_back(result.textOf(condition));
    return texts;
}

} // namespace

Decision decide(const Result& result) {
    Optimiser optimiser(result);
    const std::vector<Finding> limits = optimiser.limits();
    Decision decision{optimiser.solve(limits, result.goal.leeway)};
    if (optimiser.arrays() != nullptr)
        decision.reaches = optimiser.arrays()->reaches();
    if (decision.solution.status == Solution::Status::Infeasible)
        decision.conflict = conflictIn(result, limits);
    if (!decision.hasPoint())
        return decision;
    optimiser.measure(decision);
    decision.reliance = optimiser.reliance(decision);
    addTrades(decision, result, limits, optimiser);
    const auto valueWith = [&](double leeway) {
        const Answer answer = optimiser.solve(limits, leeway);
        return isComparable(answer, decision) ? std::optional(answer.solution.value) : std::nullopt;
    };
    if (result.goal.leeway > 0 && (decision.warrant == Warrant::Rows || decision.warrant == Warrant::None))
        decision.amongRows = valueWith(0);
    if (decision.warrant == Warrant::Rows) {
        decision.nextLeeway = roundToDigits(result.goal.leeway + 0.01, 12);
        decision.fartherOut = valueWith(decision.nextLeeway);
    }
    return decision;
}

std::shared_ptr<const Decision> decisionOf(const Result& result) {
    return result.goal.decision || !result.goal.objective || !result.points
               ? result.goal.decision
               : std::make_shared<const Decision>(decide(result));
}

std::vector<std::size_t> sweepable(const Result& result) {
    std::vector<std::size_t> places;
    for (const bool takesEquations : {false, true})
        for (std::size_t place = 0; place < result.goal.supposed.size(); ++place)
            if (const Constraint& each = result.goal.supposed[place].constraint;
                !each.form.empty() &&
                (takesEquations ? each.isEquality() : std::isinf(each.upper - each.lower)))
                places.push_back(place);
    return places;
}

Sweep sweep(const Result& result, std::size_t condition) {
    Optimiser optimiser(result);
    std::vector<Finding> limits = optimiser.limits();
    Constraint& moving =
        std::ranges::find(limits, result.goal.supposed[condition].id, &Finding::id)->constraint;
    const Points& points = result.points.value();
    const auto [low, high] = quantilesOf(moving.form, points, 0);
    const double stops = std::min(24.0, (high - low) / stepOf(moving.form, points, 0.003));
    const Answer present = optimiser.solve(limits, result.goal.leeway);
    Sweep all{moving.form};
    for (const double limit : high > low ? Ticks(low, high, stops).values : std::vector{low}) {
        for (double* end : {&moving.lower, &moving.upper})
            *end = std::isfinite(*end) ? limit : *end;
        if (const Answer answer = optimiser.solve(limits, result.goal.leeway); isComparable(answer, present))
            all.steps.emplace_back(limit, answer.solution.value);
    }
    return all;
}

LawPicture tradeOff(const Result& result) {
    const Points& points = result.points.value();
    const Objective goal = result.goal.objective.value_or(Objective());
    const Form& form = result.goal.sweep->form;
    const bool isColumn = goal.form.size() == 1 && goal.constant == 0;
    LawPicture picture{
        "The line is the optimum as the limit of this condition moves, and the mark is the present one. The "
        "points are rows that meet the other conditions on numbers.",
        {{{formText(form, result.columns)}, {isColumn ? formText(goal.form, result.columns) : "Objective"}}}};
    std::vector<Constraint> others;
    for (const Finding& condition : result.goal.supposed)
        if (const Constraint& each = condition.constraint; each.form != form && !condition.law)
            others.push_back(each);
        else if (!condition.law && result.goal.decision->hasPoint())
            picture.chosen = {std::isfinite(each.lower) ? each.lower : each.upper,
                              result.goal.decision->solution.value};
    for (const std::size_t row : points.spread(20'000))
        if (const LawPicture::Point point{points.valueOf(form, row),
                                          points.valueOf(goal.form, row) + goal.constant};
            std::isfinite(point.across + point.up) && holdAt(others, points.row(row)))
            picture.points.push_back(point);
    std::vector<LawPicture::Point> some;
    for (const std::size_t place : spreadRows(picture.points.size(), 1500))
        some.push_back(picture.points[place]);
    for (const auto& [limit, value] : result.goal.sweep->steps)
        picture.curve.push_back({limit, value});
    picture.points = some.empty() ? picture.curve : some;
    return picture;
}

} // namespace fenceline
