// The part of the Optimiser that looks for the best blend of rows which keeps the laws.

#include "engine/measure/exact.h"
#include "engine/measure/slack.h"
#include "engine/solve/optimiser.h"

#include <utility>

namespace fenceline {
namespace {

/// Without the solver's error, which would break a law that the rows keep exactly.
std::vector<double> exactPoint(const Blend& blend, const Points& points) {
    std::vector<double> point = blend.solution.point;
    for (std::size_t column = 0; column < point.size(); ++column) {
        const std::span<const double> cells = points.column(column);
        const double first = cells[blend.shares[0].row];
        double rise = 0;
        for (const auto& [row, weight] : blend.shares)
            rise += weight * (cells[row] - first);
        if (blend.play[column] == 0 || (std::isinf(blend.play[column]) && !std::isnan(rise)))
            point[column] = first + rise;
        point[column] = points.extents()[column].whole ? std::round(point[column]) : point[column];
    }
    return point;
}

/// The columns in which rows must agree for their blend to be judged by the law: those that are not blended
/// but bear on one that is, and those that go in steps. All are columns of the table.
RowList settingsOf(const Law& law, const RowList& blended) {
    std::vector<RowList> read{columnsOf(law.sides())};
    std::vector<RowList> stepped{columnsOf(law.key)};
    for (const std::vector<Expression>* tests : {&law.conditions, &law.tests})
        for (const Expression& test : *tests) {
            if (test.is(Operation::Blank))
                continue;
            read.push_back(columnsOf(test));
            if ((test.is(Operation::Among) || test.is(Operation::Multiple)) && !test.isNegated())
                stepped.push_back(read.back());
        }
    const RowList all = unitedAll(read);
    return shared(all, blended).empty() ? RowList() : united(except(all, blended), unitedAll(stepped));
}

} // namespace

bool Optimiser::mayBeOverruled(const Finding& law) const {
    return law.kind != Kind::Supposed &&
           std::ranges::includes(supposed_, unitedAll(std::array{columnsOf(*law.law)}));
}

RowList Optimiser::placesOf(const RowList& columns) const {
    RowList places;
    for (const std::size_t column : columns)
        places = united(places, columnsOf(points_.fromTable(Form{{column, 1}})));
    return places;
}

Blend Optimiser::bestBlend(const RowList& rows, std::span<const Constraint> constraints, const Leeway& leeway,
                           std::optional<std::size_t> start) {
    Blend best{{Status::Infeasible}, {}, infinity};
    bool isProven = isLinear(raised_) && !narrowsNumbers_;
    const std::vector<std::vector<Constraint>> regions = pieces(constraints);
    for (const std::vector<Constraint>& piece : regions) {
        const RowList inside = rowsIn(piece, rows);
        Hull& hull = hulls_.try_emplace(inside, points_, inside, columns_).first->second;
        Blend blend = hull.best(raised_, linearOnes(piece), leeway, start);
        if (!blend.shares.empty())
            blend.solution.point = exactPoint(blend, points_);
        // The program knows nothing of curves.
        if (!blend.shares.empty() && !areLinear(piece) &&
            !holdAt(withRoundingRoom(piece, points_.extents()), blend.solution.point))
            blend = {};
        isProven = isProven &&
                   (blend.solution.status == Status::Optimal || blend.solution.status == Status::Infeasible);
        if (best.shares.empty() ? !blend.shares.empty() || blend.distance < best.distance
                                : !blend.shares.empty() && valueAt(raised_, blend.solution.point) >
                                                               valueAt(raised_, best.solution.point))
            best = std::move(blend);
    }
    // A real row is better than a blend that gains nothing on it.
    if (start && (best.shares.empty() ||
                  !(valueAt(raised_, best.solution.point) >
                    points_.valueOf(raised_, *start) + 1e-9 * quantileSpan(raised_, points_)))) {
        best = {{Status::Optimal, points_.filledRow(*start)},
                {{*start, 1}},
                0,
                std::vector(points_.width(), infinity)};
        for (const std::size_t column : columns_)
            best.play[column] = 0;
    }
    if (!isProven)
        best.solution.status = best.shares.empty() ? Status::Unsolved : Status::BestFound;
    return best;
}

bool Optimiser::agree(std::size_t column, std::size_t one, std::size_t other) const {
    const Column& cells = (*result_.table)[column];
    const std::array rows{points_.tableRow(one), points_.tableRow(other)};
    if (!isQuantity(cells.type))
        return result_.table->codes(column)[rows[0]] == result_.table->codes(column)[rows[1]];
    const std::array values{cells.values[rows[0]], cells.values[rows[1]]};
    return values[0] == values[1] || (std::isnan(values[0]) && std::isnan(values[1]));
}

// Labels go first, and a column of the objective last, so that something is left to blend.
std::optional<std::size_t> Optimiser::columnToHold(const RowList& columns,
                                                   std::span<const Share> shares) const {
    const RowList wanted = columnsOf(points_.toTable(raised_));
    RowList varying;
    std::ranges::copy_if(columns, std::back_inserter(varying), [&](std::size_t column) {
        return std::ranges::any_of(
            shares, [&](const Share& each) { return !agree(column, each.row, shares[0].row); });
    });
    if (varying.empty())
        return std::nullopt;
    return std::ranges::min(varying, {}, [&](std::size_t column) {
        return std::tuple(std::ranges::binary_search(wanted, column),
                          isQuantity((*result_.table)[column].type), result_.table->codes(column).size());
    });
}

struct Optimiser::Search {
    std::vector<Constraint> constraints;
    std::vector<const Finding*> laws;
    std::optional<std::size_t> bestRow;
    std::size_t turnsLeft = 0;                           ///< To other values of a column, after the first.
    RowList settings;                                    ///< See settingsOf().
    Answer record{{{Status::Infeasible}, {}, infinity}}; ///< The best so far that keeps the laws.
    bool isProven = true;

    /// Takes note of the best blend of some rows, and says whether it would beat the record.
    bool mayImproveBy(const Answer& answer, const Form& raised) {
        const Status status = answer.solution.status;
        isProven = isProven && (status == Status::Optimal || status == Status::Infeasible);
        if (!answer.hasPoint() && !record.hasPoint())
            record.distance = std::min(record.distance, answer.distance);
        return answer.hasPoint() && (!record.hasPoint() || valueAt(raised, answer.solution.point) >
                                                               valueAt(raised, record.solution.point));
    }
};

RowList Optimiser::columnsAtFault(const Search& state, Answer& answer) const {
    std::vector<RowList> lists;
    for (const Finding* law : brokenLaws(answer.solution.point, {}, answer.shares[0].row))
        if (std::ranges::count(state.laws, law) > 0)
            lists.push_back(columnsOf(*law->law));
        else
            answer.leftOut.push_back(law->id);
    return unitedAll(lists);
}

// Branch and bound. Every row keeps the laws, but a blend of unlike rows, or a point near one, may not. Then
// the columns of those laws lose their leeway. Next the rows are parted by one column, into those that agree
// with the blend's chief row and the rest. No part can do better than the whole.
void Optimiser::branch(Search& state, RowList rows, Leeway leeway, RowList held) {
    for (;;) {
        Answer answer{bestBlend(rows, state.constraints, leeway, state.bestRow)};
        if (!state.mayImproveBy(answer, raised_))
            return;
        const RowList atFault = columnsAtFault(state, answer);
        std::optional<std::size_t> column = columnToHold(state.settings, answer.shares);
        if (!column && atFault.empty()) {
            answer.held = held;
            state.record = std::move(answer);
            return;
        }
        if (!column) {
            // Another column of those laws might have done better.
            state.isProven = false;
            const RowList exact = united(leeway.exact, placesOf(atFault));
            if (answer.distance > 0 && std::exchange(leeway.exact, exact) != exact)
                continue;
            column = columnToHold(atFault, answer.shares);
        }
        if (!column)
            return;
        held = united(held, RowList{*column});
        if (!state.record.hasPoint())
            state.record.held = united(state.record.held, held);
        const auto others = std::stable_partition(rows.begin(), rows.end(), [&](std::size_t row) {
            return agree(*column, row, answer.shares[0].row);
        });
        branch(state, {rows.begin(), others}, leeway, held);
        rows.erase(rows.begin(), others);
        if (state.turnsLeft == 0) {
            state.isProven = false;
            return;
        }
        --state.turnsLeft;
    }
}

RowList Optimiser::rowsFor(std::span<const Finding> limits) const {
    RowList rows = rows_;
    for (const Finding& limit : limits) {
        const Constraint& condition = limit.constraint;
        if (limit.kind != Kind::Supposed || !condition.isEquality() || condition.form.size() > 1)
            continue;
        RowList there = rows;
        std::erase_if(there, [&](std::size_t row) {
            return std::abs(points_.valueOf(condition.form, row) - condition.lower) > condition.tolerance;
        });
        // Fewer could not vary in every column.
        if (there.size() > columns_.size())
            rows = std::move(there);
    }
    return rows;
}

Optimiser::Search Optimiser::search(std::span<const Finding> limits, double leeway,
                                    std::optional<std::size_t> best, std::vector<const Finding*> laws) {
    // Each turn takes some passes over the table.
    constexpr std::size_t mostRowsPassed = 4'000'000;
    Search state{constraintsOf(limits), std::move(laws), best,
                 std::clamp<std::size_t>(mostRowsPassed / points_.rows(), 8, 256)};
    RowList blended;
    for (const std::size_t column : columns_)
        blended = united(blended, RowList{points_.positions()[column]});
    for (const Finding* law : state.laws)
        state.settings = united(state.settings, settingsOf(*law->law, blended));
    branch(state, rowsFor(limits), {leeway, placesOf(united(state.settings, supposed_))}, {});
    return state;
}

Answer Optimiser::amongRows(std::span<const Finding> limits, double leeway, std::optional<std::size_t> best) {
    Search found = search(limits, leeway, best, laws_);
    // The user may ask for an age of 14 where the rows have only 7 and 28.
    if (std::vector<const Finding*> others = laws_;
        !found.record.hasPoint() &&
        std::erase_if(others, [this](const Finding* law) { return mayBeOverruled(*law); }) > 0)
        found = search(limits, leeway, best, std::move(others));
    Answer answer = found.record;
    if (answer.hasPoint())
        answer.solution.status = found.isProven ? Status::Optimal : Status::BestFound;
    else if (!found.isProven)
        answer.solution.status = Status::Unsolved;
    answer.solution = settled(answer.solution, objective_, found.constraints, points_);
    if (answer.hasPoint())
        describe(answer);
    return answer;
}

/// Gives a blend the labels that all of its rows share, and the blanks that any has.
void Optimiser::describe(Answer& answer) const {
    const std::size_t first = answer.shares[0].row;
    for (const std::size_t column : except(result_.part.columns, unitedAll(std::array{points_.positions()})))
        if (std::ranges::all_of(answer.shares,
                                [&](const Share& each) { return agree(column, each.row, first); }))
            answer.cells[column] = (*result_.table)[column].cell(points_.tableRow(first));
    for (std::size_t column = 0; column < points_.width(); ++column)
        if (std::ranges::any_of(answer.shares, [&](const Share& each) {
                return std::isnan(points_.column(column)[each.row]);
            }))
            answer.cells[points_.positions()[column]].clear();
    for (Share& share : answer.shares)
        share.row = points_.tableRow(share.row);
}

} // namespace fenceline
