#include "engine/base/parallel.h"
#include "engine/data/time_unit.h"
#include "engine/families/tables/events.h"
#include "engine/families/tables/families.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/bound_expression.h"
#include "engine/measure/tail.h"
#include "engine/measure/thresholds.h"

#include <numeric>
#include <utility>

namespace fenceline {
namespace {

/// How far a column goes from one row to the next: by difference, or by the logarithm of the ratio.
struct Steps {
    std::vector<double> sizes; ///< Those that are not 0.
    double logOfUnits = 0;     ///< Summed: how much a step of 1 is in the column's own unit.

    /// In nats for each row, of telling the next cell by them.
    double cost() const {
        const auto count = static_cast<double>(sizes.size());
        return logOfUnits / count + std::log(std::reduce(sizes.begin(), sizes.end()) / count);
    }

    /// With room to spare, since the next rows may be livelier and a slip is far larger still. The first
    /// leaves out strays, and the second nothing.
    std::array<double, 2> limits() const {
        std::vector<double> tail(std::min(sizes.size(), tailLength(sizes.size())));
        std::ranges::partial_sort_copy(sizes, tail, std::greater());
        const double room =
            threshold::roomForSteps * (1 + threshold::rowsInCrowd / static_cast<double>(sizes.size()));
        return {room * findStrays(tail, 0, sizes.size(), Fill::Unknown).edge, room * tail[0]};
    }
};

Expression limitOfDifference(const Expression& own, const Expression& before, double most) {
    return Expression::comparison(called("abs", {Expression::of(Operation::Add, {own, before.inverse()})}),
                                  Relation::AtMost, Expression::ofNumber(roundestBetween(most, 1.5 * most)));
}

Expression limitOfRatio(const Expression& own, const Expression& before, double most) {
    Expression test = Expression::comparison(
        Expression::ofNumber(-roundestBetween(-std::exp(-most), -std::exp(-1.5 * most))), Relation::AtMost,
        Expression::of(Operation::Multiply, {own, before.inverse()}));
    test.secondRelation = Relation::AtMost;
    test.operands.push_back(Expression::ofNumber(roundestBetween(std::exp(most), std::exp(1.2 * most))));
    return test;
}

/// The best first. The last takes in every row.
std::vector<LawCandidate> stepsOf(const Profile& profile, const LawEvidence& evidence) {
    const Column& column = evidence.table()[profile.column];
    const Expression before = evidence.timeline.previous(profile.column);
    const std::vector<double> earlier = seriesOf(before, evidence.table()).numbers;
    Steps differences;
    Steps ratios;
    evidence.part.forEachRow(0, earlier.size(), [&](std::size_t row) {
        if (const double cell = column.values[row]; std::islessgreater(cell, earlier[row])) {
            differences.sizes.push_back(std::abs(cell - earlier[row]));
            if (column.extent.min > 0) {
                ratios.sizes.push_back(std::abs(std::log(cell / earlier[row])));
                ratios.logOfUnits += std::log(cell);
            }
        }
    });
    if (differences.sizes.empty())
        return {};
    const auto candidate = [&](const Expression& test) {
        return LawCandidate{Law::of({test}), priceOfNumber(evidence.size()), gainOf(0.5, profile.filled())};
    };
    std::vector<LawCandidate> candidates;
    const double widest = std::log(threshold::widestRatio);
    if (!ratios.sizes.empty() && ratios.cost() + threshold::gainOfRatios < differences.cost() &&
        std::cmp_less(
            std::ranges::count_if(ratios.sizes,
                                  [widest](double size) { return size > widest / threshold::roomForSteps; }),
            2 * mostSlips(ratios.sizes.size())))
        candidates.push_back(
            candidate(limitOfRatio(profile.expression(), before, std::min(ratios.limits()[0], widest))));
    for (const double most : differences.limits())
        candidates.push_back(candidate(limitOfDifference(profile.expression(), before, most)));
    return candidates;
}

} // namespace

std::vector<LawCandidate> proposeSteps(const LawEvidence& evidence) {
    std::vector<const Profile*> moving = evidence.where([&](const Profile& each) {
        return each.isNumber() && each.distinct() > (each.grain == 1 ? longestScale : 2) &&
               evidence.timeline.moves(each.column) && !evidence.timeline.tellsTime(each.column) &&
               timeUnitOf(evidence.table()[each.column]) == TimeUnit::None;
    });
    std::ranges::sort(moving, {}, &Profile::column);
    std::vector<std::vector<LawCandidate>> each(moving.size());
    parallelFor(moving.size(), [&](std::size_t index) { each[index] = stepsOf(*moving[index], evidence); });
    std::vector<LawCandidate> all;
    for (std::vector<LawCandidate>& some : each)
        std::ranges::move(some, std::back_inserter(all));
    return all;
}

} // namespace fenceline
