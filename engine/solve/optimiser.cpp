#include "engine/solve/optimiser.h"

#include "engine/geometry/domain.h"
#include "engine/measure/exact.h"
#include "engine/measure/faults.h"
#include "engine/measure/slack.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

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

} // namespace

std::vector<Constraint> Optimiser::constraintsOf(std::span<const Finding> limits) {
    std::vector<Constraint> constraints(limits.size());
    std::ranges::transform(limits, constraints.begin(), &Finding::constraint);
    return constraints;
}

RowList Optimiser::rowsIn(std::span<const Constraint> piece, RowList rows) const {
    std::vector<Constraint> own = withRoundingRoom(piece, points_.extents());
    std::erase_if(own, [](const Constraint& each) { return each.region == 0; });
    std::erase_if(rows, [&](std::size_t row) { return !own.empty() && !holdAt(own, points_.row(row)); });
    return rows;
}

Optimiser::Optimiser(const Result& result)
    : result_(result), points_(result.points.value()), objective_(result.goal.objective.value()),
      raised_(objective_.maximises ? objective_.form : negated(objective_.form)) {
    for (const std::vector<Finding>* some : {&result.laws, &result.goal.supposed})
        for (const Finding& finding : *some)
            if (finding.law && finding.law->isAboutOneRow())
                laws_.push_back(&finding);
    RowList needed = columnsOf(raised_);
    std::vector<RowTests> conditions;
    for (const Finding& condition : result.goal.supposed) {
        needed = united(needed, columnsOf(condition.constraint.form));
        if (!condition.law)
            continue;
        conditions.emplace_back(*condition.law, *result.table);
        narrowsNumbers_ =
            narrowsNumbers_ || std::ranges::any_of(condition.law->tests, [&](const Expression& test) {
                return test.operation != Operation::Blank &&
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
    chooseBlendedColumns();
    for (const Finding& condition : result.goal.supposed)
        supposed_ = unitedAll(
            std::array{supposed_, condition.law ? columnsOf(*condition.law)
                                                : columnsOf(points_.toTable(condition.constraint.form))});
}

// A column is blended if that leaves at least half of the rows.
void Optimiser::chooseBlendedColumns() {
    RowList fullestFirst = firstRows(points_.width());
    std::ranges::stable_sort(fullestFirst, std::greater(),
                             [this](std::size_t column) { return points_.extents()[column].count; });
    for (const std::size_t all = rows_.size(); const std::size_t column : fullestFirst) {
        const auto lacksCell = [&](std::size_t row) { return std::isnan(points_.column(column)[row]); };
        if (2 * (rows_.size() - std::ranges::count_if(rows_, lacksCell)) < all)
            continue;
        std::erase_if(rows_, lacksCell);
        columns_ = united(columns_, RowList{column});
    }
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
        if (Blend own = Hull(points_, rowsIn(piece, rows_), columns_).nearest(answer.solution.point);
            own.distance < nearest.distance)
            nearest = std::move(own);
    // The point was rounded.
    answer.distance = nearest.distance > 1e-5 ? nearest.distance : 0;
    for (const auto& [row, weight] : nearest.shares)
        answer.shares.push_back({points_.tableRow(row), weight});
}

} // namespace fenceline
