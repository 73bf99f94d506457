#include "engine/judge/arrays/template.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

constexpr std::size_t longestWindow = 7;

/// The slices that run over these axes.
std::string wordsFor(const Array& array, const RowList& inner) {
    if (inner.size() == array.shape.size())
        return array.name;
    if (array.shape.size() == 2)
        return fmt::format("each {} of {}", inner[0] == 1 ? "row" : "column", array.name);
    std::array<std::string_view, mostDimensions> indices{"i", "j", "k"};
    for (const std::size_t axis : inner)
        indices.at(axis) = "*";
    return fmt::format("each {}[{}]", array.name, fmt::join(indices, ","));
}

Slicing windowsOf(const Array& array, std::size_t axis, std::size_t length, const RowList& summed) {
    const Expression step = indexNamed('w');
    return {.each = {over(shortened(array, axis, length - 1), except(firstRows(array.shape.size()), summed))
                         .outer},
            .inner = chained({range(step, 0, length - 1)}, over(array, summed).outer),
            .cell = cellOf(array, axis, indexOn(axis) + step),
            .words = fmt::format("any {} in succession {}{}", length, directionOf(array, axis),
                                 summed.empty() ? "" : ", over all " + indexOn(summed[0]).name),
            .size = length * (summed.empty() ? 1 : array.shape[summed[0]]),
            .isWindow = true};
}

void addDiagonals(const Array& array, std::vector<Slicing>& all) {
    const Expression i = indexOn(0);
    const Expression j = indexOn(1);
    const Expression d = indexNamed('d');
    const auto add = [&](const Expressions& outer, const Expression& cell,
                         std::string_view words) -> Slicing& {
        return all.emplace_back(Slicing{{outer},
                                        over(array, firstRows(1 + outer.size())).outer,
                                        cell,
                                        fmt::format("{} diagonal of {}", words, array.name),
                                        std::ranges::min(array.shape)});
    };
    if (array.shape[0] == array.shape[1] && array.firsts[0] == array.firsts[1]) {
        add({}, cellOf(array, 1, i), "the falling");
        add({}, cellOf(array, 1, array.firsts[0] + array.last(0) - i), "the rising");
    }
    add({range(d, array.firsts[0] - array.last(1), array.last(0) - array.firsts[1])}, cellOf(array),
        "each falling")
        .filter = equal(i - j, d);
    add({range(d, array.firsts[0] + array.firsts[1], array.last(0) + array.last(1))}, cellOf(array),
        "each rising")
        .filter = equal(i + j, d);
}

void addBlocks(const Array& array, std::vector<Slicing>& all) {
    Array block = array;
    auto& size = block.shape;
    for (size[0] = 1; size[0] < std::min(array.shape[0], longestWindow + 1); ++size[0])
        for (size[1] = 2; size[1] < std::min(array.shape[1], longestWindow + 1); ++size[1]) {
            if (array.shape[0] % size[0] != 0 || array.shape[1] % size[1] != 0)
                continue;
            Slicing& blocks = all.emplace_back(
                Slicing{.cell = cellOf(array),
                        .words = fmt::format("each {} block of {}", block.shapeText(), array.name),
                        .size = size[0] * size[1]});
            if (size[0] == 1)
                blocks.each.outer = {rangeOn(array, 0, indexOn(0))};
            for (std::size_t axis = blocks.each.outer.size(); axis < 2; ++axis) {
                const Expression number = indexNamed(axis == 0 ? 'a' : 'b');
                const std::size_t count = array.shape[axis] / size[axis];
                blocks.each.outer.push_back(range(number, 0, count - 1));
                blocks.inner.push_back(rangeOn(block, axis, indexOn(axis)));
                blocks.cell.operands[axis] = size[axis] * number + indexOn(axis);
            }
        }
}

} // namespace

Template Template::stating(Expression statement, std::string sentence, Tier heard) const {
    return {outer, axes, std::move(statement), std::move(sentence), false, heard, parameters};
}

Template Template::bounding(Expression measure, std::string subject, Tier heard) const {
    return {outer, axes, std::move(measure), std::move(subject), true, heard, parameters};
}

IndexedRule Template::rule(const Expression& statement, Parameters more) const {
    more.insert(parameters.begin(), parameters.end());
    return {outer.empty() ? statement : loop(Operation::Forall, outer, statement), std::move(more)};
}

Expressions Template::places() const {
    Expressions all(axes.size());
    std::ranges::transform(axes, all.begin(), &Axis::place);
    return all;
}

std::vector<Slicing> slicingsOf(const Array& array) {
    const RowList axes = firstRows(array.shape.size());
    std::vector<Slicing> all;
    for (unsigned set = (1U << axes.size()) - 1; set > 0; --set) {
        RowList inner = axes;
        std::erase_if(inner, [set](std::size_t axis) { return (set >> axis & 1U) == 0; });
        std::size_t size = 1;
        for (const std::size_t axis : inner)
            size *= array.shape[axis];
        const Template within = over(array, inner);
        if (size > 1)
            all.push_back({over(array, except(axes, inner)), within.outer, cellOf(array),
                           wordsFor(array, inner), size,
                           inner.size() == 1 ? std::optional(within.axes[0].place()) : std::nullopt});
    }
    if (axes.size() == 2 && std::ranges::min(array.shape) > 2) {
        addDiagonals(array, all);
        addBlocks(array, all);
    }
    for (const std::size_t axis : axes)
        for (std::size_t length = 2; length <= longestWindow && length < array.shape[axis]; ++length) {
            all.push_back(windowsOf(array, axis, length, {}));
            for (const std::size_t summed : axes.size() == 3 ? except(axes, RowList{axis}) : RowList())
                all.push_back(windowsOf(array, axis, length, {summed}));
        }
    return all;
}

Template over(const Array& array, std::span<const std::size_t> axes) {
    Template each;
    for (const std::size_t axis : axes) {
        each.outer.push_back(rangeOn(array, axis, indexOn(axis)));
        each.axes.push_back({indexOn(axis), array.firsts[axis], array.shape[axis]});
    }
    return each;
}

Template overCells(const Array& array) {
    return over(array, firstRows(array.shape.size()));
}

Expression rangeOn(const Array& array, std::size_t axis, const Expression& index) {
    return range(index, array.firsts[axis], array.last(axis));
}

Template everyValue(Template each, const Array& array) {
    if (each.outer.empty() || !each.axes.empty())
        each.axes.push_back({indexNamed('v'), static_cast<int>(array.extent.min),
                             static_cast<std::size_t>(array.extent.span()) + 1});
    each.outer.push_back(range(indexNamed('v'), array.extent.min, array.extent.max));
    return each;
}

std::string directionOf(const Array& array, std::size_t axis) {
    if (array.shape.size() == 2)
        return (axis == 1 ? "along a row of " : "down a column of ") + array.name;
    return array.shape.size() == 1 ? "in " + array.name
                                   : fmt::format("along {} in {}", indexOn(axis).name, array.name);
}

Array shortened(Array array, std::size_t axis, std::size_t by) {
    array.shape[axis] -= by;
    return array;
}

} // namespace fenceline
