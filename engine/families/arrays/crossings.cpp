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
    std::string indices;
    for (const std::size_t axis : axes)
        indices += fmt::format("{}{}", indices.empty() ? "" : ",", axisNames[axis]);
    const std::string other = fmt::format("{}[{}]", inQuotes(small.name), indices);
    const std::string own = cellOf(large);
    const Template cells = overCells(large);
    const std::string factor =
        isBinary(small) && large.extent.max > 1 ? numberText(large.extent.max) + '*' : "";
    all.push_back(cells.stating(fmt::format("{} <= {}{}", own, factor, other),
                                fmt::format(fmt::runtime(isBinary(small) ? "Where {1} is 0, so is {0}"
                                                                         : "No cell of {} exceeds its {}"),
                                            large.name, small.name)));
    if (axes.size() < large.shape.size()) {
        const Template slices = over(large, axes);
        const std::string total =
            fmt::format("sum({})({})", over(large, except(firstRows(large.shape.size()), axes)).outer, own);
        all.push_back(slices.stating(fmt::format("{} = {}", total, other),
                                     fmt::format("Each cell of {} is a sum of {}", small.name, large.name)));
        all.push_back(slices.bounding(fmt::format("{} - {}", total, other),
                                      fmt::format("The sum of {} less {}", large.name, small.name)));
    } else if (large.columns[0] < small.columns[0]) {
        all.push_back(
            cells.stating(fmt::format("{} != {}", own, other),
                          fmt::format("In each place, {} differs from {}", large.name, small.name)));
        for (const auto& [sign, word] : {std::pair{'+', "plus"}, {'-', "less"}})
            all.push_back(
                cells.bounding(fmt::format("{} {} {}", other, sign, own),
                               fmt::format("In each place, {} {} {}", small.name, word, large.name)));
        if (large.columns.size() * large.columns.size() <= mostPairs && small.extent.span() < largestCell)
            all.push_back(
                Template().stating(fmt::format("alldifferent({})({:.0f}*{} + {})", cells.outer,
                                               small.extent.span() + 1, own, other),
                                   fmt::format("No pair of {} and {} comes twice", large.name, small.name)));
    }
}

using Flow = std::pair<char, const Array*>;

/// What is there at the end of a step is what was there, and what came or went. The first step starts from a
/// number.
void addBalance(const Array& stock, std::span<const Flow> flows, const Solutions& solutions,
                std::vector<Template>& all) {
    const std::size_t time = stock.shape.size() - 1;
    const auto flowsAt = [&](const std::string& step) {
        std::string text;
        for (const auto& [sign, array] : flows)
            text += fmt::format("{}{} {}", text.empty() ? "" : " ", sign, cellOf(*array, time, step));
        return text;
    };
    Array later = shortened(stock, time);
    ++later.firsts[time];
    const std::string before = cellOf(stock, time, fmt::format("{} - 1", axisNames[time]));
    all.push_back(overCells(later).bounding(
        fmt::format("{} {} - {}", before, flowsAt({axisNames[time]}), cellOf(stock)),
        fmt::format("What else leaves {} in each step", stock.name)));
    if (std::ranges::count(claimsOf(all.back(), solutions, 0), Tier::Exact, &Claim::tier) == 0)
        return all.pop_back();
    std::string first = flowsAt(std::to_string(stock.firsts[time]));
    first.erase(0, first[0] == '+' ? 2 : 0);
    all.push_back(
        over(stock, firstRows(time))
            .bounding(fmt::format("{} - {}", first, cellOf(stock, time, std::to_string(stock.firsts[time]))),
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
    const Template pairs{
        fmt::format("{}, j in {}..{}", overCells(pointer).outer, target.firsts[0], target.last(0))};
    const std::string named = cellOf(target, 0, "j");
    if (pointer.columns[0] < target.columns[0])
        all.push_back(pairs.stating(fmt::format("{} != {}", cellOf(pointer), named),
                                    fmt::format("{} and {} share no value", pointer.name, target.name)));
    if (pointer.extent.min < target.firsts[0] || pointer.extent.max > target.last(0))
        return;
    all.push_back(pairs.stating(fmt::format("if {} = j then {} = i", cellOf(pointer), named),
                                fmt::format("{} is the inverse of {}", target.name, pointer.name)));
    all.push_back(
        pairs.stating(fmt::format("if {} = j then {} = 1", cellOf(pointer), named),
                      fmt::format("{} is 1 at each index that {} names", target.name, pointer.name)));
    all.push_back(
        overCells(target).stating(fmt::format("count(j in {}..{})({} = i) = {}", pointer.firsts[0],
                                              pointer.last(0), cellOf(pointer, 0, "j"), cellOf(target)),
                                  fmt::format("{} counts each value of {}", target.name, pointer.name)));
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
