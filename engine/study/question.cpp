#include "engine/study/question.h"

#include "engine/base/random.h"
#include "engine/geometry/domain.h"
#include "engine/measure/exact.h"
#include "engine/measure/interval.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

class Asker {
public:
    Asker(std::span<const Constraint> constraints, const Points& points, std::span<const Example> infeasible)
        : extents_(points.extents()) {
        for (const Constraint& constraint : constraints)
            (isNarrow(constraint) ? equalities_ : bounds_).push_back(constraint);
        for (const std::size_t row : points.spread(1500))
            known_.push_back(points.filledRow(row));
        feasibleCount_ = known_.size();
        // The latest rows are the answers so far.
        for (std::size_t row = std::max(points.rows(), 1600UL) - 100; row < points.rows(); ++row)
            known_.push_back(points.filledRow(row));
        for (const Example& example : infeasible.last(std::min<std::size_t>(infeasible.size(), 1500)))
            known_.push_back(example.point);
    }

    /// Walks from a row, along the line through two others, to where the region ends.
    std::optional<Point> nearEdge(Random& random) const {
        const auto row = [&]() -> const Point& { return known_[random.below(feasibleCount_)]; };
        const Point& start = row();
        const Point& from = row();
        const Point& to = row();
        const double length = distance(from, to);
        if (length == 0 || !holdAt(bounds_, start))
            return std::nullopt;
        const auto at = [&](double far) {
            Point point = start;
            for (std::size_t column = 0; column < point.size(); ++column)
                point[column] += far / length * (to[column] - from[column]);
            return point;
        };
        double inside = 0;
        for (double step = 0.05; step > 1e-3 && inside < 1.5;) {
            if (holdAt(bounds_, at(inside + step)))
                inside += step;
            else
                step /= 2;
        }
        return rounded(at(inside + 0.004 * random.normal()));
    }

    double loneliness(const Point& point) const {
        double least = infinity;
        for (const Point& other : known_)
            if (const double far = distance(point, other); far < least) // Not so for one with a blank.
                least = far;
        return least;
    }

private:
    bool isNarrow(const Constraint& constraint) const {
        return constraint.isEquality() ||
               (isLinear(constraint.form) &&
                constraint.upper - constraint.lower < 0.02 * intervalOf(constraint.form, extents_).span());
    }

    double distance(const Point& one, const Point& other) const {
        double squares = 0;
        for (std::size_t column = 0; column < one.size(); ++column)
            squares += std::pow((one[column] - other[column]) / unitOf(extents_[column]), 2);
        return std::sqrt(squares);
    }

    std::optional<Point> rounded(Point point) const {
        for (std::size_t column = 0; column < point.size(); ++column)
            point[column] =
                roundTo(point[column], extents_[column].whole ? 0 : decade(unitOf(extents_[column])) - 2) +
                0.0;
        // Each equality settles its last straight term.
        for (const Constraint& equality : equalities_) {
            const auto term = std::find_if(equality.form.rbegin(), equality.form.rend(),
                                           [](const Term& each) { return !each.curve; });
            const double value = valueAt(equality.form, point);
            if (term != equality.form.rend())
                point[term->column] = roundToDigits(
                    point[term->column] +
                        (std::clamp(value, equality.lower, equality.upper) - value) / term->coefficient,
                    12);
        }
        const auto isKept = [&](Constraint equality) {
            equality.tolerance += 1e-9 * sizeOf(equality.form, extents_);
            return holdAt({&equality, 1}, point);
        };
        const auto isAsColumn = [](double cell, const Extent& extent) {
            return !extent.whole || isWhole(cell);
        };
        return std::ranges::all_of(equalities_, isKept) && std::ranges::equal(point, extents_, isAsColumn)
                   ? std::optional(point)
                   : std::nullopt;
    }

    std::span<const Extent> extents_;
    std::vector<Constraint> bounds_;
    std::vector<Constraint> equalities_;
    std::vector<Point> known_; ///< Feasible ones first.
    std::size_t feasibleCount_ = 0;
};

} // namespace

std::optional<Point> nextQuestion(std::span<const Constraint> constraints, const Points& points,
                                  std::span<const Example> infeasible, std::uint64_t seed) {
    const Asker asker(constraints, points, infeasible);
    Random random(seed, points.rows() + infeasible.size());
    std::optional<Point> best;
    double record = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const std::optional<Point> point = asker.nearEdge(random);
        if (const double loneliness = point ? asker.loneliness(*point) : 0; loneliness > record) {
            record = loneliness;
            best = point;
        }
    }
    return best;
}

} // namespace fenceline
