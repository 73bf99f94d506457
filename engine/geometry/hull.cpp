#include "engine/geometry/hull.h"

#include "engine/geometry/domain.h"
#include "engine/geometry/lp.h"
#include "engine/measure/slack.h"

namespace fenceline {
namespace {

constexpr double solverError = 1e-9;

Form termsThat(bool areCurved, Form form) {
    std::erase_if(form, [&](const Term& term) { return (term.curve != nullptr) != areCurved; });
    return form;
}

/// Rounding to a whole number moves a column of a wide range by next to nothing.
double roundingPlay(const Extent& extent) {
    return extent.whole && extent.span() >= 100 ? 0.5 : 0;
}

} // namespace

struct Hull::Task {
    std::optional<Form> goal; ///< Without one, it comes as near to the rows as it can.
    std::span<const Constraint> constraints;
    Leeway leeway{infinity};
    bool keepsWhole = false;
    std::optional<RowList> onlyIn; ///< Otherwise it is tied to the rows in every column.
};

Hull::Hull(const Points& points, RowList rows, RowList columns)
    : points_(&points), rows_(std::move(rows)), columns_(std::move(columns)) {
    for (const std::size_t place : spreadRows(rows_.size(), 8))
        working_.push_back(rows_[place]);
}

// The variables are the standardised columns, the distance, and the working rows' weights.

std::vector<HalfSpace> Hull::ties(const Task& task, std::span<const Extent> scales,
                                  std::vector<double>& play) const {
    const std::size_t width = points_->width();
    std::vector<HalfSpace> sides;
    for (const std::size_t column : columns_) {
        const double span = unitOf(points_->extents()[column]);
        const bool isExact = std::ranges::binary_search(task.leeway.exact, column);
        const double rounding = task.keepsWhole && !isExact ? roundingPlay(points_->extents()[column]) : 0;
        play[column] = isExact ? 0 : task.leeway.share * span + rounding;
        Form miss{{column, unitOf(scales[column]) / span}};
        for (std::size_t place = 0; place < working_.size(); ++place)
            if (const double cell = (scales[column].mean - points_->column(column)[working_[place]]) / span;
                std::abs(cell) > 1e-14)
                miss.push_back({width + 1 + place, cell});
        for (Form side : {miss, negated(miss)}) {
            if (!isExact)
                side.insert(side.begin() + 1, {width, -1});
            const bool isTied = !task.onlyIn || std::ranges::binary_search(*task.onlyIn, column);
            sides.push_back({std::move(side), isTied ? rounding / span : infinity});
        }
    }
    return sides;
}

Blend Hull::solve(const Task& task, Form* prices) const {
    const std::size_t width = points_->width();
    const std::vector<Extent> scales = scalesOf(*points_);
    Blend blend{.play = std::vector(width, infinity)};
    std::vector<HalfSpace> sides = ties(task, scales, blend.play);
    Form total;
    for (std::size_t place = 0; place < working_.size(); ++place)
        total.push_back({width + 1 + place, 1});
    sides.insert(sides.end(), {{total, 1}, {negated(total), -1}});
    std::ranges::move(standardised(halfSpaces(task.constraints), scales), std::back_inserter(sides));

    Form goal{{width, -1}};
    const Form curves = termsThat(true, task.goal.value_or(Form()));
    const double size = task.goal ? std::max(quantileSpan(*task.goal, *points_), 1e-300) : 1;
    if (task.goal) {
        goal = termsThat(false, *task.goal);
        for (Term& term : goal)
            term.coefficient *= unitOf(scales[term.column]) / size;
        // Of equal points, the nearest wins.
        goal.push_back({width, -1e-7});
        for (std::size_t place = 0; place < working_.size() && !curves.empty(); ++place)
            goal.push_back({width + 1 + place, points_->valueOf(curves, working_[place]) / size});
    }
    LinearProgram program(width + 1 + working_.size(), sides);
    program.bound(width, 0, task.leeway.share);
    for (const Term& weight : total)
        program.bound(weight.column, 0, infinity);
    for (std::size_t column = 0; column < width; ++column)
        if (task.keepsWhole && scales[column].whole)
            program.requireWhole(column);
    const Optimum optimum = program.maximise(goal);
    blend.solution = solutionOf(optimum, scales);
    if (optimum.point.empty())
        return blend;

    blend.distance = optimum.point[width] > solverError ? optimum.point[width] : 0;
    for (std::size_t place = 0; place < working_.size(); ++place)
        if (const double weight = optimum.point[width + 1 + place]; weight > solverError)
            blend.shares.push_back({working_[place], weight});
    std::ranges::stable_sort(blend.shares, std::greater(), &Share::weight);
    if (prices != nullptr) {
        std::vector<double> worths(width);
        for (std::size_t place = 0; place < columns_.size(); ++place)
            worths[columns_[place]] = (program.price(2 * place) - program.price(2 * place + 1)) /
                                      unitOf(points_->extents()[columns_[place]]);
        *prices = plus(formOf(worths), curves, 1 / size);
    }
    return blend;
}

Blend Hull::grow(const Task& task) {
    constexpr std::size_t mostRounds = 200;
    const std::size_t batch = 8 + 2 * columns_.size();
    std::vector<double> worths(points_->rows());
    for (std::size_t round = 1;; ++round) {
        Form prices;
        Blend blend = solve(task, &prices);
        if (blend.shares.empty() || prices.empty() || (!task.goal && blend.distance == 0))
            return blend;
        points_->scan(prices, [&](std::size_t first, std::span<const double> values) {
            std::ranges::copy(values, worths.begin() + static_cast<std::ptrdiff_t>(first));
        });
        const auto worthOf = [&](std::size_t row) { return worths[row]; };
        const double enough = worthOf(std::ranges::max(working_, {}, worthOf)) + solverError;
        RowList better;
        std::ranges::copy_if(rows_, std::back_inserter(better),
                             [&](std::size_t row) { return worths[row] > enough; });
        if (better.empty() || round == mostRounds) {
            blend.solution.status = better.empty() ? blend.solution.status : Solution::Status::BestFound;
            return blend;
        }
        const auto end = better.begin() + static_cast<std::ptrdiff_t>(std::min(batch, better.size()));
        std::ranges::nth_element(better, end - 1, std::greater(), worthOf);
        working_.insert(working_.end(), better.begin(), end);
    }
}

Blend Hull::closest(std::span<const Constraint> constraints, const RowList& exact) {
    Blend nearest = grow({.constraints = constraints});
    if (nearest.distance == 0 || exact.empty())
        return nearest;
    // This takes in the rows that the exact columns need, if any will do.
    if (grow({.constraints = constraints, .onlyIn = exact}).distance > 0)
        return {{Solution::Status::Infeasible}};
    return grow({.constraints = constraints, .leeway = {infinity, exact}});
}

Blend Hull::best(const Form& goal, std::span<const Constraint> constraints, const Leeway& leeway,
                 std::optional<std::size_t> start) {
    if (start && std::ranges::count(working_, *start) == 0 && std::ranges::binary_search(rows_, *start))
        working_.push_back(*start);
    if (rows_.empty())
        return {{Solution::Status::Infeasible}, {}, infinity};
    if (const Blend first = closest(constraints, leeway.exact);
        first.shares.empty() || first.distance > leeway.share)
        return {{first.solution.status == Solution::Status::Unsolved ? Solution::Status::Unsolved
                                                                     : Solution::Status::Infeasible},
                {},
                first.shares.empty() ? infinity : first.distance};
    Blend relaxed = grow({goal, constraints, leeway});
    const auto isWholeEnough = [](double cell, const Extent& scale) {
        return !scale.whole || std::abs(cell - std::round(cell)) < 1e-7;
    };
    if (relaxed.shares.empty() ||
        std::ranges::equal(relaxed.solution.point, scalesOf(*points_), isWholeEnough))
        return relaxed;
    // Rows that the prices did not call for might allow better whole numbers.
    Blend whole = solve({goal, constraints, leeway, true}, nullptr);
    const bool isAsGood = !whole.shares.empty() && valueAt(goal, whole.solution.point) >=
                                                       valueAt(goal, relaxed.solution.point) -
                                                           solverError * quantileSpan(goal, *points_);
    if (!isAsGood && working_.size() < rows_.size())
        whole.solution.status =
            whole.shares.empty() ? Solution::Status::Unsolved : Solution::Status::BestFound;
    return whole;
}

Blend Hull::nearest(const std::vector<double>& point) {
    std::vector<Constraint> there;
    for (const std::size_t column : columns_)
        there.push_back({{{column, 1}}, point[column], point[column]});
    return rows_.empty() ? Blend{.distance = infinity} : grow({.constraints = there});
}

} // namespace fenceline
