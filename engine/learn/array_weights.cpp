#include "engine/learn/array_weights.h"

#include "engine/base/parallel.h"
#include "engine/families/arrays/families.h"
#include "engine/families/arrays/fitting.h"
#include "engine/learn/choose.h"
#include "engine/measure/effort.h"
#include "engine/measure/price.h"
#include "engine/measure/thresholds.h"
#include "engine/model/rewrite.h"

#include <fmt/format.h>

#include <numbers>
#include <numeric>
#include <set>
#include <utility>

namespace fenceline {
namespace {

constexpr std::size_t longestLine = 32;
constexpr std::size_t mostTrained = 3;
constexpr int heaviest = 200;

using Weights = Eigen::VectorXd;

double priceOf(const Weights& weights) {
    return (2 * weights.array().abs() + 1).log().sum();
}

/// The sums lie this far apart.
double divisorOf(const Weights& weights) {
    return std::accumulate(weights.begin(), weights.end(), 0, [](int divisor, double weight) {
        return std::gcd(divisor, static_cast<int>(weight));
    });
}

/// Turns the direction of a head into small whole weights.
class Snapper {
public:
    Snapper(const Eigen::MatrixXd& cells, const Eigen::MatrixXd& others, std::size_t mostBad)
        : cells_(cells), mean_(others.colwise().mean()), spread_(others.rowwise() - mean_.transpose()),
          mostBad_(mostBad) {
        spread_ = (spread_.transpose() * spread_ / static_cast<double>(others.rows())).eval();
    }

    /// With what they are worth.
    std::pair<double, Weights> operator()(const Weights& direction) const {
        constexpr std::size_t climbs = 6;
        std::multimap<double, Weights, std::greater<>> roundings;
        for (int scale = 1; scale <= heaviest; ++scale) {
            const Weights weights = (direction * scale / direction.cwiseAbs().maxCoeff()).array().round();
            roundings.emplace(worthOf(weights, cells_ * weights), weights);
        }
        std::pair<double, Weights> best = *roundings.begin();
        std::for_each_n(roundings.begin(), climbs,
                        [&](const auto& start) { best = std::max(best, climbed(start), isWorse); });
        return best;
    }

    static bool isWorse(const std::pair<double, Weights>& one, const std::pair<double, Weights>& other) {
        return one.first < other.first;
    }

private:
    /// What the bound gains if the others are bell-shaped, less the price of its digits and its exceptions.
    double worthOf(const Weights& weights, Eigen::VectorXd sums) const {
        const double deviation = std::sqrt(weights.dot(spread_ * weights)) + threshold::noVariance;
        std::partial_sort(sums.begin(), sums.begin() + static_cast<Eigen::Index>(mostBad_ + 1), sums.end(),
                          std::greater());
        double best = -infinity;
        for (std::size_t bad = 0; bad <= mostBad_; ++bad) {
            const double share = std::erfc((sums[static_cast<Eigen::Index>(bad)] + divisorOf(weights) / 2 -
                                            weights.dot(mean_)) /
                                           deviation / std::numbers::sqrt2) /
                                 2;
            best = std::max(best, gainOf(share, sums.size()) - 2 * priceOfPicking(bad, sums.size()));
        }
        return best - priceOf(weights);
    }

    std::pair<double, Weights> climbed(std::pair<double, Weights> best) const {
        for (double before = -infinity; std::exchange(before, best.first) < best.first;) {
            const Weights from = best.second;
            const Eigen::VectorXd sums = cells_ * from;
            for (Eigen::Index place = 0; place < from.size(); ++place)
                for (const double step : {1, -1}) {
                    const Weights weights = from + step * Weights::Unit(from.size(), place);
                    best =
                        std::max(best, {worthOf(weights, sums + step * cells_.col(place)), weights}, isWorse);
                }
        }
        return best;
    }

    const Eigen::MatrixXd& cells_;
    Eigen::VectorXd mean_;
    Eigen::MatrixXd spread_;
    std::size_t mostBad_;
};

/// Trains the network on one slice, and rests its heads.
std::vector<Weights> directionsIn(const Eigen::MatrixXd& cells) {
    const Points points = pointsOf(cells);
    const Options options{.heads = 2, .epochs = effort::epochsForWeights, .primitives = 0};
    const Guidance none;
    const Choice choice(Evidence(points, false, {}, 0), options, none, nullptr);
    std::vector<Team> teams = choice.teams();
    trainTeams(teams, options, {});
    std::vector<Weights> directions;
    for (const Team& team : teams)
        for (const RestedHead& plane : proposePlanes(team, choice.judge().evidence(), Fill::Even)) {
            Weights& direction = directions.emplace_back(Weights::Zero(cells.cols()));
            for (const Term& term : plane.side.form)
                direction[static_cast<Eigen::Index>(term.column)] = term.coefficient;
        }
    return directions;
}

std::set<std::vector<double>> weightsOn(const Expression& sum, const Solutions& solutions,
                                        std::span<const Block> others) {
    const Eigen::MatrixXd cells = matrixOf(solutions.blocks, solutions.count, sum.operands);
    const Snapper snap(cells, matrixOf(others, others.size() * lanes, sum.operands), solutions.mostBad);
    const std::vector<Weights> directions = directionsIn(cells);
    std::vector<std::pair<double, Weights>> snapped(directions.size());
    parallelFor(directions.size(), [&](std::size_t index) { snapped[index] = snap(directions[index]); });
    std::set<std::vector<double>> found;
    for (auto& [worth, weights] : snapped) {
        weights = (weights.sum() < 0 ? -weights : weights).array() + 0.0;
        // Two cells are a pair, and equal weights are a plain sum.
        if (worth > 0 && (weights.array() != 0).count() > 2 && weights.minCoeff() < weights.maxCoeff())
            found.emplace(weights.begin(), weights.end());
    }
    return found;
}

double varianceIn(std::span<const Block> blocks, const Expression& sum) {
    std::vector<double> values;
    for (const Block& block : blocks)
        std::ranges::copy(valuesIn(block, sum), std::back_inserter(values));
    return std::pow(deviationOf(Eigen::Map<const Eigen::VectorXd>(values.data(), std::ssize(values))), 2);
}

void addWeighted(Template form, const Slicing& line, const Expression& cell, const std::string& subject,
                 const Solutions& solutions, std::span<const Block> others, std::vector<Template>& all) {
    const auto plain = solutions.grounded(form.rule(line.over(Operation::Sum, cell)));
    // A bound on a sum makes its cells vary against one another.
    std::multimap<double, const Expression*> tightest;
    for (const IndexedRule::Slice& slice : plain->slices)
        tightest.emplace(varianceIn(solutions.blocks, slice.test) /
                             (varianceIn(others, slice.test) + threshold::noVariance),
                         &slice.test);
    // The variances of the two estimates add up.
    const double least =
        1 - threshold::tighterSum * std::sqrt(2.0 / static_cast<double>(solutions.count) +
                                              4.0 / static_cast<double>(others.size() * lanes));
    std::set<std::vector<double>> found;
    std::size_t trained = 0;
    for (auto next = tightest.begin(); next != tightest.end() && next->first < least && trained < mostTrained;
         ++next, ++trained)
        if (next->first > 0)
            found.merge(weightsOn(*next->second, solutions, others));
    form =
        form.bounding(line.over(Operation::Sum, parameterAt("weight", {*line.runningIndex}) * cell), subject);
    for (const std::vector<double>& weights : found) {
        form.parameters["weight"] = {{weights.size()}, weights};
        form.fitted = weights.size();
        form.price = priceOf(Eigen::Map<const Weights>(weights.data(), std::ssize(weights)));
        all.push_back(form);
    }
}

} // namespace

std::vector<ArrayCandidate> equalities(const Solutions& solutions) {
    constexpr std::size_t mostCells = 64;
    RowList columns;
    std::vector<Expression> cells;
    for (const Array& array : solutions.arrays)
        for (std::size_t place = 0; place < array.columns.size() && !array.hasLabels; ++place) {
            columns.push_back(array.columns[place]);
            cells.push_back(cellAt(array, place));
        }
    if (columns.empty() || columns.size() > mostCells ||
        solutions.count < threshold::solutionsForWeight * columns.size())
        return {};
    const Points points = pointsOf(matrixOf(solutions.blocks, solutions.count, elementsOf(columns)));
    const Guidance none;
    std::vector<ArrayCandidate> candidates;
    for (const Choice choice(Evidence(points, false, {}, 0), {}, none, nullptr);
         const Constraint& equality : choice.judge().equalities()) {
        if (equality.tolerance > 0 || !isLinear(equality.form) ||
            !std::ranges::all_of(
                equality.form, [](double weight) { return isWhole(weight) && std::abs(weight) <= heaviest; },
                &Term::coefficient))
            continue;
        const Comparison sides = comparisons(equality)[0];
        const Expression equation = Expression::comparison(expressionOf(sides.left), Relation::Equal,
                                                           expressionOf(sides.right, sides.constant));
        const Template form = Template().stating(substituted(equation, cells), {});
        std::ranges::move(candidatesOf(form, solutions,
                                       priceOfPlane(equality.form.size(), columns.size(), solutions.count)),
                          std::back_inserter(candidates));
    }
    return candidates;
}

std::vector<Template> weightedSums(const Solutions& solutions, std::span<const Block> others) {
    std::vector<Template> all;
    for (std::size_t index = 0; index < solutions.arrays.size(); ++index) {
        const Array& array = solutions.arrays[index];
        for (const Slicing& line : slicingsOf(array)) {
            if (!line.runningIndex || line.size > longestLine ||
                solutions.count < 2 * threshold::rowsForColumn * line.size)
                continue;
            if (!array.hasLabels)
                addWeighted(line.each, line, line.cell, "The weighted sum of " + line.words, solutions,
                            others, all);
            // The cells that hold one value, such as the items in a bin.
            const Expressions& values = solutions.values[index];
            if (isBinary(array) || array.shape.size() > 1 || values.empty())
                continue;
            for (const Expression& value : array.hasLabels ? values : Expressions())
                addWeighted({}, line, equal(line.cell, value),
                            fmt::format("The weight of the cells of {} that hold {}", array.name,
                                        inQuotes(value.name)),
                            solutions, others, all);
            if (!array.hasLabels)
                addWeighted(everyValue({}, array), line, equal(line.cell, indexNamed('v')),
                            fmt::format("The weight of the cells of {} that hold any one value", array.name),
                            solutions, others, all);
        }
    }
    return all;
}

} // namespace fenceline
