#include "engine/solve/optimiser.h"

#include "engine/measure/exact.h"
#include "engine/measure/faults.h"
#include "engine/measure/slack.h"
#include "engine/model/number.h"

#include <utility>

namespace fenceline {
namespace {

using Status = Solution::Status;

bool isUsers(const Finding& limit) {
    return limit.kind >= Kind::Given;
}

/// Whether rows crowd up to the end of the limit that is nearer to the point, or to both of its ends.
bool isSharp(const Finding& limit, const std::vector<double>* point) {
    const auto& [form, lower, upper, tolerance, region] = limit.constraint;
    if (limit.kind != Kind::Range)
        return limit.kind <= Kind::Rule;
    if (point == nullptr)
        return (limit.isSharpBelow || lower == -infinity) && (limit.isSharpAbove || upper == infinity);
    return isNearerLowerEnd(limit.constraint, *point) ? limit.isSharpBelow : limit.isSharpAbove;
}

/// Only sharp limits and the user's own bind. Since it may be far from the rows, no column that the user
/// limits may be one of which we know merely where they thin out.
bool isTrueCorner(const Solution& corner, std::span<const Finding> limits) {
    RowList vouchedFor;
    for (const std::size_t place : corner.binding) {
        if (!isUsers(limits[place]) && !isSharp(limits[place], &corner.point))
            return false;
        if (!isUsers(limits[place]))
            vouchedFor = united(vouchedFor, columnsOf(limits[place].constraint.form));
    }
    RowList limited;
    RowList described;
    for (const Finding& limit : limits)
        if (RowList& some = isUsers(limit) ? limited : described; !isSharp(limit, nullptr))
            some = united(some, columnsOf(limit.constraint.form));
    return !corner.point.empty() && except(shared(limited, described), vouchedFor).empty();
}

/// Rows of different regions are never blended.
RowList rowsIn(std::span<const Constraint> piece, RowList rows, const Points& points) {
    std::vector<Constraint> own = withRoundingRoom(piece, points.extents());
    std::erase_if(own, [](const Constraint& each) { return each.region == 0; });
    std::erase_if(rows, [&](std::size_t row) { return !own.empty() && !holdAt(own, points.row(row)); });
    return rows;
}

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

std::vector<Constraint> constraintsOf(std::span<const Finding> limits) {
    std::vector<Constraint> constraints(limits.size());
    std::ranges::transform(limits, constraints.begin(), &Finding::constraint);
    return constraints;
}

/// The columns in which rows must agree for their blend to be judged by the law: those that are not blended
/// but bear on one that is, and those that go in steps. All are columns of the table.
RowList settingsOf(const Law& law, const RowList& blended) {
    std::vector<RowList> read{law.key, law.type == Law::Type::Lookup ? RowList{law.value} : RowList()};
    std::vector<RowList> stepped{law.key};
    for (const std::vector<Test>* tests : {&law.conditions, &law.tests})
        for (const Test& test : *tests) {
            if (test.type == Test::Type::Blank || test.type == Test::Type::Indexed)
                continue;
            read.push_back(columnsOf(test));
            if (test.type != Test::Type::Comparison && !test.isNegated())
                stepped.push_back(read.back());
        }
    const RowList all = unitedAll(read);
    return shared(all, blended).empty() ? RowList() : united(except(all, blended), unitedAll(stepped));
}

} // namespace

Optimiser::Optimiser(const Result& result)
    : result_(result), points_(result.points.value()), objective_(result.goal.objective.value()),
      raised_(objective_.maximises ? objective_.form : negated(objective_.form)) {
    for (const std::vector<Finding>* some : {&result.laws, &result.goal.supposed})
        for (const Finding& finding : *some)
            if (finding.law && finding.law->type != Law::Type::Key)
                laws_.push_back(&finding);
    RowList needed = columnsOf(raised_);
    std::vector<RowTests> conditions;
    for (const Finding& condition : result.goal.supposed) {
        needed = united(needed, columnsOf(condition.constraint.form));
        if (!condition.law)
            continue;
        conditions.emplace_back(*condition.law, *result.table);
        narrowsNumbers_ = narrowsNumbers_ || std::ranges::any_of(condition.law->tests, [&](const Test& test) {
                              return test.type != Test::Type::Blank &&
                                     !points_.fromTable(Form{{columnsOf(test).front(), 1}}).empty();
                          });
    }
    supposesLaws_ = !conditions.empty();
    arrays_ = ArrayProgram::on(result, needed);

    RowList doubtful = result.setAside;
    std::ranges::transform(doubtful, doubtful.begin(), [](std::size_t number) { return number - 1; });
    for (const Finding* law : laws_)
        if (law->violations > 0 && isUsers(*law))
            doubtful = united(doubtful, tally(*law->law, result.part).rows());
    const auto hasCell = [this](std::size_t row, std::size_t column) {
        return !std::isnan(points_.column(column)[row]);
    };
    for (std::size_t row = 0; row < points_.rows(); ++row) {
        const MixedRow own{points_.tableRow(row)};
        const auto isMet = [&](const RowTests& tests) {
            return tests(own) == Truth::True || !tests.meetsConditions(own);
        };
        if (!std::ranges::binary_search(doubtful, own.row) && std::ranges::all_of(conditions, isMet) &&
            std::ranges::all_of(needed, std::bind_front(hasCell, row)) &&
            std::isfinite(points_.valueOf(raised_, row)))
            rows_.push_back(row);
    }
    // A column is blended if that leaves at least half of the rows.
    RowList fullestFirst = firstRows(points_.width());
    std::ranges::stable_sort(fullestFirst, std::greater(),
                             [this](std::size_t column) { return points_.extents()[column].count; });
    for (const std::size_t all = rows_.size(); const std::size_t column : fullestFirst) {
        const auto lacksCell = [&](std::size_t row) { return !hasCell(row, column); };
        if (2 * (rows_.size() - std::ranges::count_if(rows_, lacksCell)) < all)
            continue;
        std::erase_if(rows_, lacksCell);
        columns_ = united(columns_, RowList{column});
    }
    for (const Finding& condition : result.goal.supposed)
        supposed_ = unitedAll(
            std::array{supposed_, condition.law ? columnsOf(*condition.law)
                                                : columnsOf(points_.toTable(condition.constraint.form))});
}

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

std::vector<Finding> Optimiser::limits() const {
    std::vector<Finding> all;
    std::ranges::copy_if(result_.goal.supposed, std::back_inserter(all),
                         [](const Finding& each) { return !each.law; });
    std::ranges::copy_if(result_.findings, std::back_inserter(all),
                         [this](const Finding& each) { return !arrays_ || !arrays_->supersedes(each); });
    return all;
}

std::optional<std::size_t> Optimiser::bestRowWithin(std::span<const Constraint> constraints) const {
    const std::vector<Constraint> lenient = withRoundingRoom(constraints, points_.extents());
    std::optional<std::size_t> best;
    double record = -infinity;
    for (const std::size_t row : rows_)
        if (const double value = points_.valueOf(raised_, row);
            value > record && holdAt(lenient, points_.row(row))) {
            record = value;
            best = row;
        }
    return best;
}

Blend Optimiser::bestBlend(const RowList& rows, std::span<const Constraint> constraints, const Leeway& leeway,
                           std::optional<std::size_t> start) {
    Blend best{{Status::Infeasible}, {}, infinity};
    bool isProven = isLinear(raised_) && !narrowsNumbers_;
    const std::vector<std::vector<Constraint>> regions = pieces(constraints);
    for (const std::vector<Constraint>& piece : regions) {
        const RowList inside = rowsIn(piece, rows, points_);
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

std::vector<const Finding*> Optimiser::brokenLaws(const std::vector<double>& point, CellsOfRow cells,
                                                  std::size_t like) const {
    if (laws_.empty())
        return {};
    for (std::size_t column = 0; column < point.size(); ++column)
        if (std::ranges::binary_search(columns_, column) || !std::isnan(points_.column(column)[like]))
            cells[points_.positions()[column]] = numberText(point[column]);
    const CodedTable trial(
        std::make_shared<const Table>(changedRow(result_.table->table(), points_.tableRow(like), cells)));
    std::vector<const Finding*> broken;
    std::ranges::copy_if(laws_, std::back_inserter(broken), [&](const Finding* each) {
        return RowTests(*each->law, trial)({}) == Truth::False;
    });
    return broken;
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
};

// Branch and bound. Every row keeps the laws, but a blend of unlike rows, or a point near one, may not. Then
// the columns of those laws lose their leeway. Next the rows are parted by one column, into those that agree
// with the blend's chief row and the rest. No part can do better than the whole.
void Optimiser::branch(Search& state, RowList rows, Leeway leeway, RowList held) {
    for (;;) {
        Answer answer{bestBlend(rows, state.constraints, leeway, state.bestRow)};
        const Status status = answer.solution.status;
        state.isProven = state.isProven && (status == Status::Optimal || status == Status::Infeasible);
        Answer& record = state.record;
        if (!answer.hasPoint()) {
            record.distance =
                record.hasPoint() ? record.distance : std::min(record.distance, answer.distance);
            return;
        }
        if (record.hasPoint() &&
            !(valueAt(raised_, answer.solution.point) > valueAt(raised_, record.solution.point)))
            return;
        std::vector<RowList> lists;
        for (const Finding* law : brokenLaws(answer.solution.point, {}, answer.shares[0].row))
            if (std::ranges::count(state.laws, law) > 0)
                lists.push_back(columnsOf(*law->law));
            else
                answer.leftOut.push_back(law->id);
        std::optional<std::size_t> column = columnToHold(state.settings, answer.shares);
        if (!column && lists.empty()) {
            answer.held = held;
            record = std::move(answer);
            return;
        }
        if (!column) {
            // Another column of those laws might have done better.
            state.isProven = false;
            const RowList exact = united(leeway.exact, placesOf(unitedAll(lists)));
            if (answer.distance > 0 && std::exchange(leeway.exact, exact) != exact)
                continue;
            column = columnToHold(unitedAll(lists), answer.shares);
        }
        if (!column)
            return;
        held = united(held, RowList{*column});
        if (!record.hasPoint())
            record.held = united(record.held, held);
        const auto others = std::ranges::stable_partition(
            rows, [&](std::size_t row) { return agree(*column, row, answer.shares[0].row); });
        branch(state, {rows.begin(), others.begin()}, leeway, held);
        rows.erase(rows.begin(), others.begin());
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

Answer Optimiser::atCorner(std::span<const Constraint> constraints, std::optional<std::size_t> best) const {
    Answer answer{{optimise(objective_, constraints, points_)}, Warrant::SharpLimits};
    if (answer.hasPoint())
        for (const Finding* law :
             brokenLaws(answer.solution.point, {}, best.value_or(rows_.empty() ? 0 : rows_[0])))
            answer.leftOut.push_back(law->id);
    return answer;
}

Answer Optimiser::overArrays(std::span<const Constraint> constraints, std::optional<std::size_t> best) const {
    Answer answer = arrays()->solve(raised_, constraints);
    const std::vector<const Finding*> broken =
        answer.hasPoint() ? brokenLaws(answer.solution.point, answer.cells, best.value_or(0))
                          : std::vector<const Finding*>();
    if (!broken.empty() || (best && (!answer.hasPoint() || valueAt(raised_, answer.solution.point) <
                                                               points_.valueOf(raised_, *best)))) {
        answer = {{{best ? Status::BestFound : Status::Unsolved}}, Warrant::Arrays};
        for (const Finding* law : broken)
            answer.leftOut.push_back(law->id);
        if (best) {
            answer.solution.point = points_.filledRow(*best);
            for (const std::size_t column : result_.part.columns)
                answer.cells[column] = (*result_.table)[column].cell(points_.tableRow(*best));
        }
    }
    answer.solution = settled(answer.solution, objective_, constraints, points_);
    return answer;
}

Answer Optimiser::solve(std::span<const Finding> limits, double leeway) {
    const std::vector<Constraint> constraints = constraintsOf(limits);
    const std::optional<std::size_t> best = bestRowWithin(constraints);
    Answer answer = arrays_ ? overArrays(constraints, best) : atCorner(constraints, best);
    const bool isVouchedFor =
        answer.leftOut.empty() && !supposesLaws_ && isTrueCorner(answer.solution, limits);
    if (!arrays_ && !isVouchedFor && std::isinf(leeway))
        answer.warrant = Warrant::None;
    else if (!arrays_ && !isVouchedFor && answer.solution.status != Status::Infeasible)
        answer = amongRows(limits, leeway, best);
    if (best) {
        answer.bestRow = points_.tableRow(*best);
        answer.bestRowValue =
            roundToDigits(points_.valueOf(objective_.form, *best) + objective_.constant, 12);
    }
    return answer;
}

std::optional<Reliance> Optimiser::reliance(const Answer& answer) const {
    constexpr std::size_t mostNeighbours = 5;
    if (answer.warrant != Warrant::Rows || !answer.hasPoint() || answer.shares[0].weight <= 0.5)
        return std::nullopt;
    Reliance found{answer.shares[0]};
    for (const Finding& condition : result_.goal.supposed)
        if (!condition.constraint.isEquality())
            found.columns = united(found.columns, columnsOf(condition.constraint.form));
    if (found.columns.empty() && raised_.size() == 1)
        found.columns = columnsOf(raised_);
    const std::size_t chief = points_.rowAt(found.share.row).value();
    const RowList compared = except(columns_, found.columns);
    std::vector<std::pair<double, std::size_t>> distances;
    for (const std::size_t row : compared.empty() ? RowList() : except(rowsFor(limits()), RowList{chief})) {
        double squares = 0;
        for (const std::size_t column : compared)
            squares += std::pow((points_.column(column)[row] - points_.column(column)[chief]) /
                                    unitOf(points_.extents()[column]),
                                2);
        distances.emplace_back(squares, points_.tableRow(row));
    }
    const auto end =
        distances.begin() + static_cast<std::ptrdiff_t>(std::min(mostNeighbours, distances.size()));
    std::ranges::partial_sort(distances, end);
    std::transform(distances.begin(), end, std::back_inserter(found.neighbours),
                   [](const auto& each) { return each.second; });
    return found;
}

void Optimiser::measure(Answer& answer) {
    if (!answer.hasPoint() || answer.warrant == Warrant::Rows || answer.warrant == Warrant::Arrays)
        return;
    Blend nearest{.distance = infinity};
    for (const std::vector<Constraint>& piece : pieces(result_.constraints()))
        if (Blend own = Hull(points_, rowsIn(piece, rows_, points_), columns_).nearest(answer.solution.point);
            own.distance < nearest.distance)
            nearest = std::move(own);
    // The point was rounded.
    answer.distance = nearest.distance > 1e-5 ? nearest.distance : 0;
    for (const auto& [row, weight] : nearest.shares)
        answer.shares.push_back({points_.tableRow(row), weight});
}

} // namespace fenceline
