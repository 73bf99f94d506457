#include "engine/judge/arrays/array_candidate.h"

#include "engine/measure/effort.h"
#include "engine/measure/price.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

#include <fmt/ranges.h>

#include <numeric>

namespace fenceline {
namespace {

/// Levels from the top down that are looked at.
constexpr std::size_t depth = 256;

/// Where some values end.
struct End {
    double limit = 0;
    double expected = 0;        ///< See expectedPast().
    std::size_t singletons = 0; ///< See ArrayCandidate.
};

/// Of two rules that say the same, the shorter wins.
double priceOfWords(const Expression& phrase) {
    double price = phrase.operation == Operation::Element || phrase.operation == Operation::Add ? 1 : 0;
    for (const Expression& operand : phrase.operands)
        price += priceOfWords(operand);
    return price;
}

/// The least and the most that the cells' values let it come to, or more.
std::pair<double, double> reachOf(const Expression& ground, const Extent& cells) {
    if (ground.isColumn())
        return {cells.min, cells.max};
    if (ground.type == ValueType::Truth && !ground.is(Operation::Number))
        return {0, 1};
    std::pair<double, double> reach;
    for (const Expression& part : ground.operands) {
        const auto [low, high] = reachOf(part, cells);
        reach = {reach.first + (part.isInverse ? -high : low), reach.second + (part.isInverse ? -low : high)};
    }
    return ground.operation == Operation::Add ? reach : std::pair(-infinity, infinity);
}

Expression limitOf(const Limit& limit, const std::string& name, const Template& form, Parameters& lists) {
    const std::vector<double>& values = limit.values;
    if (limit.axes.empty())
        return Expression::ofNumber(values[0]);
    const auto breaksStairs = [](double one, double next) { return next != one + 1; };
    if (const Template::Axis& axis = form.axes[limit.axes[0]];
        limit.axes.size() == 1 && values.size() > threshold::shortestStairs &&
        std::ranges::adjacent_find(values, breaksStairs) == values.end())
        return shifted(axis.index, values[0] - axis.first);
    Parameter& parameter = lists[name] = {{}, values};
    Expressions places;
    for (const std::size_t axis : limit.axes) {
        parameter.shape.push_back(form.axes[axis].size);
        places.push_back(form.axes[axis].place());
    }
    return parameterAt(name, std::move(places));
}

class Measure {
public:
    Measure(const Template& form, const Solutions& solutions, double price)
        : form_(form), solutions_(solutions), price_(price) {
        Extent cells;
        for (const Array& array : solutions.arrays)
            cells = {std::min(cells.min, array.extent.min), std::max(cells.max, array.extent.max)};
        for (const SharedRule rule = solutions.grounded(form.rule(form.body));
             const IndexedRule::Slice& slice : rule->slices) {
            slices_.push_back(solutions.measure(slice.test));
            const auto [low, high] = reachOf(slice.test, cells);
            reach_ = {std::max(reach_[0], -low), std::max(reach_[1], high)};
            isCell_ = slice.test.isColumn();
        }
    }

    std::vector<ArrayCandidate> candidates() {
        const auto isTooLarge = [](const std::vector<double>& values) {
            return std::ranges::any_of(values, [](double each) { return std::abs(each) > largestCell; });
        };
        if (slices_.empty() || std::ranges::any_of(slices_, isTooLarge))
            return {};
        if (std::optional<Limit> constant = constancy())
            return {{form_, form_.exactTier, *constant, *constant, priceOfNumbers(constant->values.size())}};
        for (const double sign : {1, -1}) {
            addBounds(sign);
            for (std::vector<double>& values : slices_)
                std::ranges::transform(values, values.begin(), std::negate());
        }
        return found_;
    }

private:
    double priceOfNumbers(std::size_t count) const {
        return static_cast<double>(count) * priceOfNumber(solutions_.count);
    }

    /// Each set of the axes, the smaller first.
    std::vector<RowList> groupings() const {
        std::vector<RowList> all(1);
        for (std::size_t axis = 0; axis < form_.axes.size(); ++axis)
            for (std::size_t place = 0, end = all.size(); place < end && form_.axes[axis].size > 1; ++place)
                all.push_back(united(all[place], RowList{axis}));
        std::ranges::stable_sort(all, {}, &RowList::size);
        return all;
    }

    /// The slices that have the same indices on these axes.
    std::vector<RowList> groupsBy(const RowList& axes) const {
        std::vector<RowList> groups;
        for (std::size_t slice = 0; slice < slices_.size(); ++slice) {
            std::size_t group = 0;
            for (std::size_t axis = 0, stride = slices_.size(); axis < form_.axes.size(); ++axis) {
                const std::size_t size = form_.axes[axis].size;
                stride /= size;
                group = std::ranges::binary_search(axes, axis) ? group * size + slice / stride % size : group;
            }
            groups.resize(std::max(groups.size(), group + 1));
            groups[group].push_back(slice);
        }
        return groups;
    }

    std::optional<Limit> constancy() const {
        std::vector<double> usual;
        for (const std::vector<double>& values : slices_) {
            std::vector some(values.begin(),
                             values.begin() +
                                 std::min<std::ptrdiff_t>(std::ssize(values), effort::solutionsForMedian));
            std::ranges::sort(some);
            usual.push_back(some[some.size() / 2]);
            if (values.size() - std::ranges::count(values, usual.back()) > solutions_.mostBad)
                return std::nullopt;
        }
        for (const RowList& axes : groupings()) {
            Limit limit{axes};
            if (std::ranges::all_of(groupsBy(axes), [&](const RowList& group) {
                    limit.values.push_back(usual[group[0]]);
                    return std::ranges::all_of(
                        group, [&](std::size_t slice) { return usual[slice] == limit.values.back(); });
                }))
                return limit;
        }
        return std::nullopt;
    }

    /// A few solutions may be past it, if it takes a cliff to be a bound.
    End endOf(const RowList& group) const {
        std::vector<double> tops(solutions_.count, -infinity);
        for (const std::size_t slice : group)
            std::ranges::transform(tops, slices_[slice], tops.begin(),
                                   [](double one, double other) { return std::max(one, other); });
        const std::size_t mostBad = price_ > -infinity ? solutions_.mostBad : 0;
        std::ranges::partial_sort(tops, tops.begin() + static_cast<std::ptrdiff_t>(mostBad + 1),
                                  std::greater());
        std::vector<std::size_t> counts(
            static_cast<std::size_t>(std::min<double>(tops[0] - tops[mostBad], depth)) + depth);
        const double top = tops[mostBad] + static_cast<double>(counts.size() - depth);
        for (const std::size_t slice : group)
            for (const double value : slices_[slice])
                if (value <= top && top - value < static_cast<double>(counts.size()))
                    ++counts[static_cast<std::size_t>(top - value)];
        End best{tops[0], -infinity};
        for (std::size_t bad = 0; bad <= mostBad; ++bad) {
            if (tops[bad] > top || (bad > 0 && tops[bad] == tops[bad - 1]))
                continue;
            const std::span rest = std::span(counts).subspan(static_cast<std::size_t>(top - tops[bad]));
            if (const double expected = expectedPast(rest) - priceOfPicking(bad, tops.size());
                expected > best.expected)
                best = {tops[bad], expected, rest[0] <= 1 + 2 * form_.fitted ? 1 + form_.fitted : 0};
        }
        return best;
    }

    void addBounds(double sign) {
        End shared = endOf(firstRows(slices_.size()));
        if (shared.limit >= reach_[sign > 0 ? 1 : 0])
            shared.expected = -infinity;
        for (const RowList& axes : groupings()) {
            ArrayCandidate candidate{.form = form_,
                                     .most = {{}, {shared.limit}},
                                     .price = priceOfNumbers(1),
                                     .singletons = shared.singletons};
            if (!((axes.empty() ? shared.expected : limitByIndex(axes, shared, candidate)) > price_))
                continue;
            std::ranges::transform(candidate.most.values, candidate.most.values.begin(),
                                   [sign](double limit) { return sign * limit + 0.0; });
            if (sign < 0)
                std::swap(candidate.least, candidate.most);
            found_.push_back(std::move(candidate));
        }
    }

    /// Returns the evidence for it. A group with no cliff of its own gets the bound of them all.
    double limitByIndex(const RowList& axes, const End& shared, ArrayCandidate& candidate) const {
        const std::vector<RowList> groups = groupsBy(axes);
        candidate.tier = Tier::ByIndex;
        candidate.most = {axes};
        double evidence = 0;
        std::size_t cliffs = 0;
        for (const RowList& group : groups) {
            const End end = endOf(group);
            const double profit = end.expected - priceOfColumns(1, groups.size());
            cliffs += profit > 0 ? 1 : 0;
            candidate.most.values.push_back(profit > 0 ? std::min(end.limit, shared.limit) : shared.limit);
            if (candidate.most.values.back() < shared.limit) {
                evidence += profit;
                candidate.singletons += std::min<std::size_t>(end.singletons, 1);
                candidate.price += priceOfNumbers(1);
            }
        }
        // For a cell, the bound of them all says nothing new.
        return evidence > 0 && (2 * cliffs >= groups.size() || isCell_ || shared.expected > price_)
                   ? evidence
                   : -infinity;
    }

    const Template& form_;
    const Solutions& solutions_;
    double price_;
    bool isCell_ = false;
    std::array<double, 2> reach_{-infinity, -infinity}; ///< Downward and upward.
    std::vector<std::vector<double>> slices_;           ///< What each comes to in each solution.
    std::vector<ArrayCandidate> found_;
};

} // namespace

IndexedRule ArrayCandidate::statement() const {
    Parameters lists;
    Expression test = form.body;
    if (form.isMeasure && least == most) {
        test = equal(test, limitOf(most, "total", form, lists));
    } else if (form.isMeasure && most.values.empty()) {
        test = Expression::comparison(test, Relation::AtLeast, limitOf(least, "least", form, lists));
    } else if (form.isMeasure) {
        test = atMost(test, limitOf(most, "most", form, lists));
        if (!least.values.empty()) {
            test.operands.insert(test.operands.begin(), limitOf(least, "least", form, lists));
            test.secondRelation = Relation::AtMost;
        }
    }
    return form.rule(test, std::move(lists));
}

std::string ArrayCandidate::words() const {
    const auto said = [](const Limit& limit, std::string_view own) {
        return limit.axes.empty() ? numberText(limit.values[0]) : std::string(own);
    };
    if (!form.isMeasure)
        return form.words;
    if (least == most)
        return fmt::format("{} is {}", form.words, said(most, "its own fixed number"));
    if (least.values.empty() || most.values.empty())
        return fmt::format("{} is at {} {}", form.words, least.values.empty() ? "most" : "least",
                           said(least.values.empty() ? most : least, "its own limit"));
    return fmt::format("{} is from {} to {}", form.words, said(least, "its own least"),
                       said(most, "its own most"));
}

double expectedPast(std::span<const std::size_t> counts) {
    // Where values are sparse, several levels go together.
    const std::size_t fewest = std::min<std::size_t>(
        threshold::valuesInLevel,
        std::accumulate(counts.begin(), counts.end(), std::size_t{0}) / threshold::fewestLevelsOfTail);
    std::size_t width = 1;
    std::size_t outer = counts.empty() ? 0 : counts[0];
    while (outer < fewest && 2 * (width + 1) <= counts.size() && outer + counts[width] < 2 * fewest)
        outer += counts[width++];
    const std::span next =
        counts.subspan(std::min(width, counts.size()), 2 * width <= counts.size() ? width : 0);
    const auto inner = static_cast<double>(std::accumulate(next.begin(), next.end(), std::size_t{1}));
    return static_cast<double>(outer) * std::min(1.0, static_cast<double>(outer) / inner);
}

std::vector<ArrayCandidate> candidatesOf(const Template& form, const Solutions& solutions, double price,
                                         bool needsCliff) {
    std::vector<ArrayCandidate> candidates =
        form.isMeasure ? Measure(form, solutions, needsCliff ? price : -infinity).candidates()
                       : std::vector{ArrayCandidate{form}};
    std::erase_if(candidates, [&](ArrayCandidate& candidate) {
        candidate.rule = solutions.grounded(candidate.statement());
        const std::size_t exceptions = solutions.breaking(*candidate.rule, solutions.mostBad);
        candidate.price += price + form.price + priceOfWords(candidate.rule->phrase) +
                           priceOfPicking(exceptions, solutions.count);
        return exceptions > solutions.mostBad;
    });
    return candidates;
}

} // namespace fenceline
