#include "engine/families/arrays/families.h"
#include "engine/measure/effort.h"
#include "engine/model/functions.h"
#include "engine/model/law_text.h"

#include <fmt/ranges.h>

#include <bit>

namespace fenceline {
namespace {

/// All different, and pairs of slices, take time as the square of this.
constexpr std::size_t mostCompared = 200;
/// Of values that are tried in pairs, and in any sets.
constexpr std::size_t mostPaired = 12;
constexpr std::size_t mostCombined = 6;
/// A shorter one has no room for two runs and a value between them.
constexpr std::size_t shortestRunningLine = 5;

class Writer {
public:
    Writer(const Solutions& solutions, std::size_t index, std::vector<Template>& all)
        : solutions_(solutions), array_(solutions.arrays[index]), values_(solutions.values[index]),
          all_(all) {}

    void addOn(const Slicing& slicing) {
        const bool canDiffer = array_.hasLabels
                                   ? values_.empty() || slicing.size <= values_.size()
                                   : static_cast<double>(slicing.size) <= array_.extent.span() + 1;
        if (canDiffer && !isBinary(array_) &&
            slicing.size <= mostCompared * (slicing.each.outer.empty() ? effort::longerLoneSlice : 1))
            all_.push_back(slicing.each.stating(slicing.over(Operation::AllDifferent, slicing.cell),
                                                "No value comes twice in " + slicing.words));
        if (!array_.hasLabels)
            all_.push_back(slicing.each.bounding(slicing.over(Operation::Sum, slicing.cell),
                                                 "The sum of " + slicing.words));
        if (!isBinary(array_))
            addCounts(slicing);
    }

    void addAlong(std::size_t axis) {
        const Template steps = overCells(shortened(array_, axis));
        const std::string way = directionOf(array_, axis);
        const Expression here = cellOf(array_);
        const Expression next = ahead(axis, 1);
        const Expressions few = values_.size() > mostPaired ? Expressions() : values_;
        for (const Expression& first : isBinary(array_) ? Expressions() : few)
            for (const Expression& second : few)
                all_.push_back(steps.stating(
                    implies(equal(here, first), unequal(next, second)),
                    fmt::format("{} never follows {} {}", expressionText(second), expressionText(first), way),
                    Tier::Counted));
        all_.push_back(steps.stating(unequal(here, next), "Neighbours differ " + way));
        for (const Expression& value : array_.shape[axis] < shortestRunningLine ? Expressions() : few)
            all_.push_back(
                overCells(shortened(array_, axis, 2))
                    .stating(
                        implies(equal(next, value),
                                Expression::of(Operation::Or,
                                               {equal(here, value), equal(ahead(axis, 2), value)})),
                        fmt::format("{} never stands alone between others {}", expressionText(value), way),
                        Tier::Counted));
        if (array_.shape.size() == 2)
            addPairsOfLines(axis);
        if (array_.hasLabels)
            return;
        all_.push_back(steps.bounding(next - here, "The rise from one cell to the next " + way));
        // Only in a chain that rises throughout does each step have a length of its own.
        if (candidatesOf(steps.stating(atMost(here, next), {}), solutions_, 0).empty())
            all_.back().axes.clear();
        if (isBinary(array_))
            addSwitchedSuccessions(axis);
        else if (array_.shape[axis] <= mostCompared)
            addDifferences(axis);
    }

    void addCells() {
        if (array_.hasLabels || isBinary(array_))
            return;
        const Template cells = overCells(array_);
        all_.push_back(cells.bounding(cellOf(array_), "Each cell of " + array_.name));
        for (std::size_t axis = 0; axis < array_.shape.size(); ++axis)
            if (array_.extent.min >= array_.firsts[axis] && array_.extent.max <= array_.last(axis))
                addPointers(axis);
        if (array_.shape.size() > 1)
            return;
        all_.push_back(Template().stating(
            loop(Operation::Circuit, cells.outer, cellOf(array_)),
            fmt::format("Each cell of {} names the next, in one round through all", array_.name)));
    }

private:
    Expression ahead(std::size_t axis, const Operand& by) const {
        return cellOf(array_, axis, indexOn(axis) + by);
    }

    /// The values are indices on this axis, as a team's opponents are teams.
    void addPointers(std::size_t axis) {
        const Template cells = overCells(array_);
        const Expression own = indexOn(axis);
        const Expression other = indexNamed('h');
        all_.push_back(
            cells.stating(unequal(cellOf(array_), own),
                          fmt::format("No cell of {} holds its own index {}", array_.name, own.name)));
        if (array_.shape[axis] * array_.columns.size() <= mostCompared * mostCompared)
            all_.push_back(Template{chained(cells.outer, {rangeOn(array_, axis, other)})}.stating(
                implies(equal(cellOf(array_), other), equal(cellOf(array_, axis, other), own)),
                fmt::format("The cells of {} name each other in pairs", array_.name)));
    }

    void addCounts(const Slicing& slicing) {
        const auto add = [&](const Template& each, const Expressions& values, std::string words = {}) {
            for (const Expression& value : words.empty() ? values : Expressions())
                words += (words.empty() ? "" : " or ") + expressionText(value);
            all_.push_back(each.bounding(slicing.over(Operation::Count, isAnyOf(slicing.cell, values)),
                                         fmt::format("The count of {} in {}", words, slicing.words),
                                         Tier::Counted));
        };
        if (!array_.hasLabels &&
            array_.extent.span() < static_cast<double>(std::min(slicing.size, mostCompared)) &&
            !slicing.isWindow &&
            array_.extent.span() * static_cast<double>(array_.columns.size()) < mostCompared * mostCompared &&
            slicing.each.axes.size() < mostDimensions)
            add(everyValue(slicing.each, array_), {indexNamed('v')}, "each value");
        for (const Expression& value :
             values_.size() > mostPaired && slicing.isWindow ? Expressions() : values_)
            add(slicing.each, {value});
        if (values_.size() > mostCombined || (!slicing.isWindow && !slicing.runningIndex))
            return;
        // A bound on the other values is the other side of the same count.
        for (unsigned set = 3; set < 1U << values_.size(); ++set) {
            const std::size_t size = std::popcount(set);
            if (size < 2 || 2 * size + (set & 1U) > values_.size())
                continue;
            Expressions some;
            for (std::size_t place = 0; place < values_.size(); ++place)
                some.insert(some.end(), set >> place & 1U, values_[place]);
            add(slicing.each, some);
            all_.back().exactTier = Tier::Counted;
        }
    }

    /// Another axis says which switch is on, such as which shift is worked.
    void addSwitchedSuccessions(std::size_t axis) {
        const RowList axes = firstRows(array_.shape.size());
        for (const std::size_t kind : except(axes, RowList{axis}))
            for (int first = array_.firsts[kind];
                 first <= array_.last(kind) && array_.shape[kind] <= mostCombined; ++first)
                for (int second = array_.firsts[kind]; second <= array_.last(kind); ++second) {
                    Expression next = ahead(axis, 1);
                    next.operands[kind] = Expression::ofNumber(second);
                    all_.push_back(
                        over(shortened(array_, axis), except(axes, RowList{kind}))
                            .stating(atMost(cellOf(array_, kind, first) + next, 1),
                                     fmt::format("{0} = {1} never follows {0} = {2} {3}", indexOn(kind).name,
                                                 second, first, directionOf(array_, axis)),
                                     Tier::Shared));
                }
    }

    void addDifferences(std::size_t axis) {
        const Expression index = indexOn(axis);
        const Array shorter = shortened(array_, axis);
        const Expressions lines = over(array_, except(firstRows(array_.shape.size()), RowList{axis})).outer;
        const auto differ = [&](const Expressions& outer, const Expressions& inner, const Expression& value,
                                std::string_view words) {
            all_.push_back(
                Template{outer}.stating(loop(Operation::AllDifferent, inner, value),
                                        fmt::format("{} all differ {}", words, directionOf(array_, axis))));
        };
        const Expression step = ahead(axis, 1) - cellOf(array_);
        all_.push_back(Template{overCells(shorter).outer}.bounding(
            called("abs", {step}), "The distance between neighbours " + directionOf(array_, axis)));
        differ(lines, {rangeOn(array_, axis, index)}, cellOf(array_) + index,
               "The values plus their indices");
        differ(lines, {rangeOn(array_, axis, index)}, cellOf(array_) - index,
               "The values less their indices");
        differ(lines, {rangeOn(shorter, axis, index)}, step, "The steps");
        differ(lines, {rangeOn(shorter, axis, index)}, called("abs", {step}), "The sizes of the steps");
        if (array_.shape[axis] * array_.columns.size() > mostCompared * mostCompared)
            return;
        const Expression distance = indexNamed('d');
        const Expression lag = ahead(axis, distance) - cellOf(array_);
        const Expression lags = range(distance, 1, array_.shape[axis] - 1);
        const Expression starts = range(index, array_.firsts[axis], array_.last(axis) - distance);
        differ(chained(lines, {lags}), {starts}, lag, "For each distance, the differences");
        if (array_.shape[axis] * array_.shape[axis] <= 2 * mostCompared)
            differ(lines, {lags, starts}, lag, "The differences of any two cells");
    }

    void addPairsOfLines(std::size_t axis) {
        const Expressions line = over(array_, RowList{1 - axis}).outer;
        const Expression firsts = rangeOn(shortened(array_, axis), axis, indexOn(axis));
        const std::string lines = fmt::format("{} of {}", axis == 0 ? "rows" : "columns", array_.name);
        for (const Relation order : {Relation::Less, Relation::More, Relation::AtMost, Relation::AtLeast})
            if (!array_.hasLabels && array_.shape[1 - axis] <= mostCompared)
                all_.push_back(Template{{firsts}}.stating(
                    loop(Operation::Lexical, line,
                         Expression::comparison(cellOf(array_), order, ahead(axis, 1))),
                    fmt::format("The {} are in {}dictionary order", lines,
                                order < Relation::Equal ? "" : "reverse "),
                    Tier::Shared));
        const Expression other = cellOf(array_, axis, indexNamed('h'));
        if (array_.shape[axis] * array_.columns.size() <= mostCompared * mostCompared)
            all_.push_back(
                Template{{firsts, range(indexNamed('h'), indexOn(axis) + 1, array_.last(axis))}}.bounding(
                    isBinary(array_) ? loop(Operation::Sum, line, cellOf(array_) * other)
                                     : loop(Operation::Count, line, equal(cellOf(array_), other)),
                    fmt::format("The number of places where any two {} {}", lines,
                                isBinary(array_) ? "both have a 1" : "agree")));
    }

    const Solutions& solutions_;
    const Array& array_;
    const Expressions& values_;
    std::vector<Template>& all_;
};

} // namespace

std::vector<Template> sliceTemplates(const Solutions& solutions) {
    std::vector<Template> all;
    for (std::size_t index = 0; index < solutions.arrays.size(); ++index) {
        const Array& array = solutions.arrays[index];
        Writer writer(solutions, index, all);
        for (const Slicing& slicing : slicingsOf(array))
            writer.addOn(slicing);
        for (std::size_t axis = 0; axis < array.shape.size(); ++axis)
            if (array.shape[axis] > 1)
                writer.addAlong(axis);
        writer.addCells();
    }
    return all;
}

} // namespace fenceline
