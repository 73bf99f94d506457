#include "engine/families/arrays/families.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

/// Their number goes as the cube of this.
constexpr std::size_t mostArrays = 8;
/// Of a cell of one array with a cell of another.
constexpr std::size_t mostPairs = 40'000;

bool isAlike(const Array& one, const Array& other) {
    return one.shape == other.shape && one.firsts == other.firsts;
}

/// The axes of the larger array that the smaller one's are, each way in which they can be.
std::vector<RowList> matchesOf(const Array& small, const Array& large) {
    std::vector<RowList> all;
    for (unsigned set = 1; set < 1U << large.shape.size(); ++set) {
        RowList axes = firstRows(large.shape.size());
        std::erase_if(axes, [set](std::size_t axis) { return (set >> axis & 1U) == 0; });
        if (std::ranges::equal(axes, firstRows(small.shape.size()), [&](std::size_t axis, std::size_t own) {
                return large.shape[axis] == small.shape[own] && large.firsts[axis] == small.firsts[own];
            }))
            all.push_back(axes);
    }
    return all;
}

void addLinks(const Array& large, const Array& small, const RowList& axes, std::vector<Template>& all) {
    Expressions indices(axes.size());
    std::ranges::transform(axes, indices.begin(), indexOn);
    const Expression other = cellOf(small, indices);
    const Expression own = cellOf(large);
    const Template cells = overCells(large);
    const auto words = [&](std::string_view pattern) {
        return fmt::format(fmt::runtime(pattern), large.name, small.name);
    };
    all.push_back(
        cells.stating(atMost(own, isBinary(small) && large.extent.max > 1 ? large.extent.max * other : other),
                      words(isBinary(small) ? "Where {1} is 0, so is {0}" : "No cell of {} exceeds its {}")));
    if (axes.size() < large.shape.size()) {
        const Template slices = over(large, axes);
        const Expression total =
            loop(Operation::Sum, over(large, except(firstRows(large.shape.size()), axes)).outer, own);
        all.push_back(slices.stating(equal(total, other), words("Each cell of {1} is a sum of {0}")));
        all.push_back(slices.bounding(total - other, words("The sum of {} less {}")));
    } else if (large.columns[0] < small.columns[0]) {
        all.push_back(cells.stating(unequal(own, other), words("In each place, {} differs from {}")));
        all.push_back(cells.bounding(other + own, words("In each place, {1} plus {0}")));
        all.push_back(cells.bounding(other - own, words("In each place, {1} less {0}")));
        if (large.columns.size() * large.columns.size() <= mostPairs && small.extent.span() < largestCell)
            all.push_back(Template().stating(
                loop(Operation::AllDifferent, cells.outer, (small.extent.span() + 1) * own + other),
                words("No pair of {} and {} comes twice")));
    }
}

using Flow = std::pair<char, const Array*>;

/// What is there at the end of a step is what was there, and what came or went. The first step starts from a
/// number.
void addBalance(const Array& stock, std::span<const Flow> flows, const Solutions& solutions,
                std::vector<Template>& all) {
    const std::size_t time = stock.shape.size() - 1;
    const auto restAt = [&](const Operand& step, Expressions terms) {
        for (const auto& [sign, array] : flows)
            terms.emplace_back(cellOf(*array, time, step)).isInverse = sign == '-';
        return Expression::of(Operation::Add,
                              chained(std::move(terms), {cellOf(stock, time, step).inverse()}));
    };
    Array later = shortened(stock, time);
    ++later.firsts[time];
    all.push_back(overCells(later).bounding(restAt(indexOn(time), {cellOf(stock, time, indexOn(time) - 1)}),
                                            fmt::format("What else leaves {} in each step", stock.name)));
    if (std::ranges::count(candidatesOf(all.back(), solutions, 0), Tier::Exact, &ArrayCandidate::tier) == 0)
        return all.pop_back();
    all.push_back(over(stock, firstRows(time))
                      .bounding(restAt(stock.firsts[time], {}),
                                fmt::format("What else leaves {} in the first step", stock.name)));
}

void addBalances(const Array& stock, std::span<const Array* const> arrays, const Solutions& solutions,
                 std::vector<Template>& all) {
    for (const Array* in : arrays) {
        if (in == &stock || !isAlike(*in, stock) || stock.shape.back() < 2)
            continue;
        for (const char sign : {'+', '-'})
            addBalance(stock, std::array{Flow(sign, in)}, solutions, all);
        for (const Array* out : arrays)
            if (out != &stock && out != in && isAlike(*out, stock))
                addBalance(stock, std::array{Flow('+', in), Flow('-', out)}, solutions, all);
    }
}

/// Of two lists.
void addPointers(const Array& pointer, const Array& target, std::vector<Template>& all) {
    const Expression i = indexOn(0);
    const Expression j = indexOn(1);
    const Template pairs{{rangeOn(pointer, 0, i), rangeOn(target, 0, j)}};
    const Expression named = cellOf(target, 0, j);
    const auto words = [&](std::string_view pattern) {
        return fmt::format(fmt::runtime(pattern), target.name, pointer.name);
    };
    if (pointer.columns[0] < target.columns[0])
        all.push_back(pairs.stating(unequal(cellOf(pointer), named), words("{1} and {0} share no value")));
    if (pointer.extent.min < target.firsts[0] || pointer.extent.max > target.last(0))
        return;
    const Expression namesIt = equal(cellOf(pointer), j);
    all.push_back(pairs.stating(implies(namesIt, equal(named, i)), words("{} is the inverse of {}")));
    all.push_back(
        pairs.stating(implies(namesIt, equal(named, 1)), words("{} is 1 at each index that {} names")));
    const Expression uses = loop(Operation::Count, {rangeOn(pointer, 0, j)}, equal(cellOf(pointer, 0, j), i));
    all.push_back(
        overCells(target).stating(equal(uses, cellOf(target)), words("{} counts each value of {}")));
}

} // namespace

std::vector<Template> crossingTemplates(const Solutions& solutions) {
    std::vector<Template> all;
    std::vector<const Array*> arrays;
    for (const Array& array : solutions.arrays)
        if (!array.hasLabels && arrays.size() < mostArrays)
            arrays.push_back(&array);
    for (const Array* one : arrays) {
        for (const Array* other : arrays) {
            for (const RowList& axes : one == other ? std::vector<RowList>() : matchesOf(*other, *one))
                addLinks(*one, *other, axes, all);
            if (one->shape.size() + other->shape.size() == 2 &&
                one->columns.size() * other->columns.size() <= mostPairs)
                addPointers(*one, *other, all);
        }
        addBalances(*one, arrays, solutions, all);
    }
    return all;
}

} // namespace fenceline
