#include "engine/geometry/optimise.h"

#include "engine/geometry/climb.h"
#include "engine/geometry/domain.h"
#include "engine/geometry/lp.h"
#include "engine/geometry/scatter.h"
#include "engine/measure/slack.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

Optimum solve(const Form& goal, std::size_t width, std::span<const HalfSpace> sides,
              std::span<const Extent> scales) {
    LinearProgram program(width, sides);
    for (std::size_t column = 0; column < scales.size(); ++column)
        if (scales[column].whole)
            program.requireWhole(column);
    return program.maximise(goal);
}

/// The feasible row where the goal is largest, or else the mean of all.
Point bestRow(const Form& goal, std::span<const Constraint> constraints, const Points& points) {
    Point best = meansOf(points.extents());
    double record = -infinity;
    for (const std::size_t row : points.spread(20'000)) {
        const double value = points.valueOf(goal, row);
        if (value > record && holdAt(constraints, points.row(row))) {
            record = value;
            best = points.filledRow(row);
        }
    }
    return best;
}

/// The point of the region that differs least from the target, summed over the columns as shares of their
/// spans.
Optimum closestTo(const Point& target, std::vector<HalfSpace> sides, std::span<const Extent> scales,
                  std::span<const Extent> extents) {
    const std::size_t width = target.size();
    Form goal;
    for (std::size_t column = 0; column < width; ++column) {
        const double unit = unitOf(scales[column]);
        for (const double sign : {-1, 1})
            sides.push_back({{{column, sign}, {width + column, -1}},
                             sign * (target[column] - scales[column].mean) / unit});
        goal.push_back({width + column, -unit / unitOf(extents[column])});
    }
    return solve(goal, 2 * width, sides, scales);
}

/// On whole columns alone, a constraint also binds if no whole step fits before it.
bool binds(const Constraint& constraint, const Point& point, const Points& points,
           std::span<const Extent> scales, double precision) {
    double near = 2 * constraint.tolerance;
    double step = infinity;
    if (!isLinear(constraint.form))
        return slackOf(constraint, valueAt(constraint.form, point)) <=
               near + 1e-3 * quantileSpan(constraint.form, points);
    for (const Term& term : constraint.form) {
        near += precision * std::abs(term.coefficient) * unitOf(scales[term.column]);
        step = std::min(step, scales[term.column].whole ? std::abs(term.coefficient) : 0);
    }
    return slackOf(constraint, valueAt(constraint.form, point)) <= std::max(near, step - near);
}

using Status = Solution::Status;

Solution solvePiece(const Form& raised, std::span<const Constraint> constraints, const Points& points) {
    const std::vector<Extent> scales = scalesOf(points);
    const Form goal = standardised({{raised}}, scales).front().form;
    std::vector<HalfSpace> sides = standardised(halfSpaces(constraints), scales);
    const Optimum best = solve(goal, points.width(), sides, scales);
    if (best.point.empty())
        return solutionOf(best, scales);

    sides.push_back({negated(goal), 1e-11 - best.value});
    const Optimum typical = closestTo(bestRow(raised, constraints, points), sides, scales, points.extents());
    return solutionOf({0, (typical.point.empty() ? best : typical).point, best.isProven}, scales);
}

Solution solveLinear(const Form& raised, std::span<const Constraint> constraints, const Points& points) {
    Solution best{Status::Infeasible};
    bool isProven = true;
    for (const std::vector<Constraint>& piece : pieces(constraints)) {
        Solution solution = solvePiece(raised, piece, points);
        if (solution.status == Status::Unbounded)
            return solution;
        isProven = isProven && solution.status != Status::Unsolved && solution.status != Status::BestFound;
        if (!solution.point.empty() &&
            (best.point.empty() || valueAt(raised, solution.point) > valueAt(raised, best.point)))
            best = std::move(solution);
    }
    if (!isProven)
        best.status = best.point.empty() ? Status::Unsolved : Status::BestFound;
    return best;
}

} // namespace

std::vector<Extent> scalesOf(const Points& points) {
    std::vector<Extent> scales = points.extents();
    for (Extent& scale : scales) {
        scale.whole = scale.whole && scale.span() <= 1e6;
        if (scale.whole)
            scale = {.min = 0, .max = 1, .mean = std::round(scale.mean)};
    }
    return scales;
}

Solution solutionOf(const Optimum& optimum, std::span<const Extent> scales) {
    if (optimum.point.empty() && !optimum.isProven)
        return {};
    if (optimum.point.empty())
        return {optimum.value > 0 ? Status::Unbounded : Status::Infeasible};
    Solution solution{optimum.isProven ? Status::Optimal : Status::BestFound};
    for (std::size_t column = 0; column < scales.size(); ++column)
        solution.point.push_back(scales[column].mean + unitOf(scales[column]) * optimum.point[column]);
    return solution;
}

Solution optimise(const Objective& objective, std::span<const Constraint> constraints, const Points& points) {
    const Form raised = objective.maximises ? objective.form : negated(objective.form);
    return settled(areLinear(constraints) && isLinear(raised)
                       ? solveLinear(raised, constraints, points)
                       : climb(raised, constraints, points, scalesOf(points)),
                   objective, constraints, points);
}

Solution settled(Solution solution, const Objective& objective, std::span<const Constraint> constraints,
                 const Points& points) {
    const std::vector<Extent> scales = scalesOf(points);
    const bool isExact = areLinear(constraints) && isLinear(objective.form);
    if (solution.point.empty())
        return solution;
    for (std::size_t column = 0; column < points.width(); ++column)
        solution.point[column] =
            roundTo(solution.point[column], scales[column].whole ? 0 : decade(unitOf(scales[column])) - 6) +
            0.0;
    solution.value =
        roundToDigits(valueAt(objective.form, solution.point) + objective.constant, isExact ? 12 : 6);

    // Only the region that the point lies in can bind.
    const auto brokenIn = [&](const std::vector<Constraint>& piece) {
        return std::ranges::count_if(piece, [&](const Constraint& each) {
            return !holdAt({&each, 1}, solution.point);
        });
    };
    const std::vector<Constraint> home = std::ranges::min(pieces(constraints), {}, brokenIn);
    for (std::size_t index = 0; index < constraints.size(); ++index)
        if (std::ranges::count(home, constraints[index]) > 0 &&
            binds(constraints[index], solution.point, points, scales, isExact ? 2e-6 : 1e-3))
            solution.binding.push_back(index);
    return solution;
}

} // namespace fenceline
