#include "engine/judge/arrays/template.h"

#include "engine/model/text.h"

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
    return {.each = {over(shortened(array, axis, length - 1), except(firstRows(array.shape.size()), summed))
                         .outer},
            .inner = listed(fmt::format("w in 0..{}", length - 1), over(array, summed).outer),
            .cell = cellOf(array, axis, fmt::format("{} + w", axisNames[axis])),
            .words = fmt::format("any {} in succession {}{}", length, directionOf(array, axis),
                                 summed.empty() ? "" : fmt::format(", over all {}", axisNames[summed[0]])),
            .size = length * (summed.empty() ? 1 : array.shape[summed[0]]),
            .isWindow = true};
}

void addDiagonals(const Array& array, std::vector<Slicing>& all) {
    const auto add = [&](const std::string& outer, const std::string& inner, const std::string& cell,
                         std::string_view words) {
        all.push_back({{outer},
                       inner,
                       cell,
                       fmt::format("{} of {}", words, array.name),
                       std::ranges::min(array.shape)});
    };
    const std::string down = over(array, RowList{0}).outer;
    if (array.shape[0] == array.shape[1] && array.firsts[0] == array.firsts[1]) {
        add({}, down, cellOf(array, 1, "i"), "the falling diagonal");
        add({}, down, cellOf(array, 1, fmt::format("{} - i", array.firsts[0] + array.last(0))),
            "the rising diagonal");
    }
    const std::string both = overCells(array).outer;
    add(fmt::format("d in {}..{}", array.firsts[0] - array.last(1), array.last(0) - array.firsts[1]),
        both + " where i - j = d", cellOf(array), "each falling diagonal");
    add(fmt::format("d in {}..{}", array.firsts[0] + array.firsts[1], array.last(0) + array.last(1)),
        both + " where i + j = d", cellOf(array), "each rising diagonal");
}

void addBlocks(const Array& array, std::vector<Slicing>& all) {
    Array block = array;
    auto& size = block.shape;
    for (size[0] = 1; size[0] < std::min(array.shape[0], longestWindow + 1); ++size[0])
        for (size[1] = 2; size[1] < std::min(array.shape[1], longestWindow + 1); ++size[1]) {
            if (array.shape[0] % size[0] != 0 || array.shape[1] % size[1] != 0)
                continue;
            const bool isFlat = size[0] == 1;
            const std::string down = isFlat ? over(array, RowList{0}).outer
                                            : fmt::format("a in 0..{}", array.shape[0] / size[0] - 1);
            all.push_back({{fmt::format("{}, b in 0..{}", down, array.shape[1] / size[1] - 1)},
                           over(block, isFlat ? RowList{1} : RowList{0, 1}).outer,
                           fmt::format("{}[{}i,{}*b + j]", inQuotes(array.name),
                                       isFlat ? "" : fmt::format("{}*a + ", size[0]), size[1]),
                           fmt::format("each {} block of {}", block.shapeText(), array.name),
                           size[0] * size[1]});
        }
}

} // namespace

std::string Template::Axis::place() const {
    return shifted(index, 1 - first);
}

Template Template::stating(std::string statement, std::string sentence, Tier heard) const {
    return {outer, axes, std::move(statement), std::move(sentence), false, heard, parameters};
}

Template Template::bounding(std::string measure, std::string subject, Tier heard) const {
    return {outer, axes, std::move(measure), std::move(subject), true, heard, parameters};
}

std::string Template::text(const std::string& statement, const std::string& more) const {
    const std::string lists = listed(parameters, more);
    return (outer.empty() ? statement : fmt::format("forall({})({})", outer, statement)) +
           (lists.empty() ? "" : " with " + lists);
}

std::string Slicing::over(std::string_view loop, const std::string& body) const {
    return fmt::format("{}({})({})", loop, inner, body);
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
                           wordsFor(array, inner), size, inner.size() == 1 ? within.axes[0].place() : ""});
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

std::string listed(const std::string& first, const std::string& second) {
    return first + (first.empty() || second.empty() ? "" : ", ") + second;
}

std::string shifted(const std::string& index, int offset) {
    return offset == 0 ? index : fmt::format("{} {} {}", index, offset < 0 ? '-' : '+', std::abs(offset));
}

std::string cellOf(const Array& array, std::size_t axis, const std::string& index) {
    std::vector<std::string> indices;
    for (std::size_t each = 0; each < array.shape.size(); ++each)
        indices.push_back(each == axis ? index : std::string(1, axisNames[each]));
    return fmt::format("{}[{}]", inQuotes(array.name), fmt::join(indices, ","));
}

std::string cellText(const CellName& cell) {
    return CellName{inQuotes(cell.array), cell.indices}.text();
}

Template over(const Array& array, std::span<const std::size_t> axes) {
    Template each;
    for (const std::size_t axis : axes) {
        each.outer = listed(
            each.outer, fmt::format("{} in {}..{}", axisNames[axis], array.firsts[axis], array.last(axis)));
        each.axes.push_back({{axisNames[axis]}, array.firsts[axis], array.shape[axis]});
    }
    return each;
}

Template overCells(const Array& array) {
    return over(array, firstRows(array.shape.size()));
}

Template everyValue(Template each, const Array& array) {
    if (each.outer.empty() || !each.axes.empty())
        each.axes.push_back(
            {"v", static_cast<int>(array.extent.min), static_cast<std::size_t>(array.extent.span()) + 1});
    each.outer = listed(each.outer, fmt::format("v in {:.0f}..{:.0f}", array.extent.min, array.extent.max));
    return each;
}

std::string directionOf(const Array& array, std::size_t axis) {
    if (array.shape.size() == 2)
        return (axis == 1 ? "along a row of " : "down a column of ") + array.name;
    return array.shape.size() == 1 ? "in " + array.name
                                   : fmt::format("along {} in {}", axisNames[axis], array.name);
}

Array shortened(Array array, std::size_t axis, std::size_t by) {
    array.shape[axis] -= by;
    return array;
}

} // namespace fenceline
