#include "engine/families/arrays/families.h"

#include <fmt/ranges.h>

#include <bit>

namespace fenceline {
namespace {

/// All different, and pairs of slices, take time as the square of this.
constexpr std::size_t mostCompared = 200;
/// Of values that are tried in pairs, and in any sets.
constexpr std::size_t mostPaired = 12;
constexpr std::size_t mostCombined = 6;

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
            slicing.size <= mostCompared * (slicing.each.outer.empty() ? 5 : 1))
            all_.push_back(slicing.each.stating(slicing.over("alldifferent", slicing.cell),
                                                "No value comes twice in " + slicing.words));
        if (!array_.hasLabels)
            all_.push_back(
                slicing.each.bounding(slicing.over("sum", slicing.cell), "The sum of " + slicing.words));
        if (!isBinary(array_))
            addCounts(slicing);
    }

    void addAlong(std::size_t axis) {
        const Template steps = overCells(shortened(array_, axis));
        const std::string way = directionOf(array_, axis);
        const std::string here = cellOf(array_);
        const std::string next = ahead(axis, "1");
        for (const std::string& first : isBinary(array_) || values_.size() > mostPaired ? Texts() : values_)
            for (const std::string& second : values_)
                all_.push_back(
                    steps.stating(fmt::format("if {} = {} then {} != {}", here, first, next, second),
                                  fmt::format("{} never follows {} {}", second, first, way), Tier::Counted));
        all_.push_back(steps.stating(fmt::format("{} != {}", here, next), "Neighbours differ " + way));
        for (const std::string& value :
             array_.shape[axis]<5 || values_.size()> mostPaired ? Texts() : values_)
            all_.push_back(overCells(shortened(array_, axis, 2))
                               .stating(fmt::format("if {1} = {0} then {2} = {0} or {3} = {0}", value, next,
                                                    here, ahead(axis, "2")),
                                        fmt::format("{} never stands alone between others {}", value, way),
                                        Tier::Counted));
        if (array_.shape.size() == 2)
            addPairsOfLines(axis);
        if (array_.hasLabels)
            return;
        all_.push_back(
            steps.bounding(fmt::format("{} - {}", next, here), "The rise from one cell to the next " + way));
        // Only in a chain that rises throughout does each step have a length of its own.
        if (claimsOf(steps.stating(fmt::format("{} <= {}", here, next), {}), solutions_, 0).empty())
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
            fmt::format("circuit({})({})", cells.outer, cellOf(array_)),
            fmt::format("Each cell of {} names the next, in one round through all", array_.name)));
    }

private:
    using Texts = std::vector<std::string>;

    std::string ahead(std::size_t axis, std::string_view by) const {
        return cellOf(array_, axis, fmt::format("{} + {}", axisNames[axis], by));
    }

    /// The values are indices on this axis, as a team's opponents are teams.
    void addPointers(std::size_t axis) {
        const Template cells = overCells(array_);
        all_.push_back(
            cells.stating(fmt::format("{} != {}", cellOf(array_), axisNames[axis]),
                          fmt::format("No cell of {} holds its own index {}", array_.name, axisNames[axis])));
        if (array_.shape[axis] * array_.columns.size() <= mostCompared * mostCompared)
            all_.push_back(
                Template{fmt::format("{}, h in {}..{}", cells.outer, array_.firsts[axis], array_.last(axis))}
                    .stating(fmt::format("if {} = h then {} = {}", cellOf(array_), cellOf(array_, axis, "h"),
                                         axisNames[axis]),
                             fmt::format("The cells of {} name each other in pairs", array_.name)));
    }

    void addCounts(const Slicing& slicing) {
        const auto add = [&](const Template& each, const Texts& values, const std::string& words) {
            const std::string test =
                fmt::format("{} = {}", slicing.cell, fmt::join(values, " or " + slicing.cell + " = "));
            all_.push_back(each.bounding(slicing.over("count", test),
                                         fmt::format("The count of {} in {}", words, slicing.words),
                                         Tier::Counted));
        };
        if (!array_.hasLabels &&
            array_.extent.span() < static_cast<double>(std::min(slicing.size, mostCompared)) &&
            !slicing.isWindow &&
            array_.extent.span() * static_cast<double>(array_.columns.size()) < mostCompared * mostCompared &&
            slicing.each.axes.size() < mostDimensions)
            add(everyValue(slicing.each, array_), {"v"}, "each value");
        for (const std::string& value : values_.size() > mostPaired && slicing.isWindow ? Texts() : values_)
            add(slicing.each, {value}, value);
        if (values_.size() > mostCombined || (!slicing.isWindow && slicing.runningIndex.empty()))
            return;
        // A bound on the other values is the other side of the same count.
        for (unsigned set = 3; set < 1U << values_.size(); ++set) {
            const std::size_t size = std::popcount(set);
            if (size < 2 || 2 * size + (set & 1U) > values_.size())
                continue;
            Texts some;
            for (std::size_t place = 0; place < values_.size(); ++place)
                some.insert(some.end(), set >> place & 1U, values_[place]);
            add(slicing.each, some, fmt::format("{}", fmt::join(some, " or ")));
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
                    std::string next = ahead(axis, "1");
                    next.replace(next.rfind(axisNames[kind]), 1, std::to_string(second));
                    all_.push_back(
                        over(shortened(array_, axis), except(axes, RowList{kind}))
                            .stating(fmt::format("{} + {} <= 1", cellOf(array_, kind, std::to_string(first)),
                                                 next),
                                     fmt::format("{0} = {1} never follows {0} = {2} {3}", axisNames[kind],
                                                 second, first, directionOf(array_, axis)),
                                     Tier::Shared));
                }
    }

    void addDifferences(std::size_t axis) {
        const char letter = axisNames[axis];
        const Array shorter = shortened(array_, axis);
        const Template lines{over(array_, except(firstRows(array_.shape.size()), RowList{axis})).outer};
        const auto differ = [&](const Template& each, const std::string& ranges, const std::string& value,
                                std::string_view words) {
            all_.push_back(each.stating(fmt::format("alldifferent({})({})", ranges, value),
                                        fmt::format("{} all differ {}", words, directionOf(array_, axis))));
        };
        const std::string step = fmt::format("{} - {}", ahead(axis, "1"), cellOf(array_));
        all_.push_back(Template{overCells(shorter).outer}.bounding(
            fmt::format("abs({})", step), "The distance between neighbours " + directionOf(array_, axis)));
        const std::string line = over(array_, RowList{axis}).outer;
        differ(lines, line, fmt::format("{} + {}", cellOf(array_), letter), "The values plus their indices");
        differ(lines, line, fmt::format("{} - {}", cellOf(array_), letter), "The values less their indices");
        differ(lines, over(shorter, RowList{axis}).outer, step, "The steps");
        differ(lines, over(shorter, RowList{axis}).outer, fmt::format("abs({})", step),
               "The sizes of the steps");
        if (array_.shape[axis] * array_.columns.size() > mostCompared * mostCompared)
            return;
        const std::string lag = fmt::format("{} - {}", ahead(axis, "d"), cellOf(array_));
        const std::string lags = fmt::format("d in 1..{}", array_.shape[axis] - 1);
        const std::string starts =
            fmt::format("{} in {}..{} - d", letter, array_.firsts[axis], array_.last(axis));
        differ({listed(lines.outer, lags)}, starts, lag, "For each distance, the differences");
        if (array_.shape[axis] * array_.shape[axis] <= 2 * mostCompared)
            differ(lines, listed(lags, starts), lag, "The differences of any two cells");
    }

    void addPairsOfLines(std::size_t axis) {
        const std::string line = over(array_, RowList{1 - axis}).outer;
        const std::string firsts = over(shortened(array_, axis), RowList{axis}).outer;
        const std::string lines = fmt::format("{} of {}", axis == 0 ? "rows" : "columns", array_.name);
        for (const char* sign : {"<", ">", "<=", ">="})
            if (!array_.hasLabels && array_.shape[1 - axis] <= mostCompared)
                all_.push_back(Template{firsts}.stating(
                    fmt::format("lex({})({} {} {})", line, cellOf(array_), sign, ahead(axis, "1")),
                    fmt::format("The {} are in {}dictionary order", lines, sign[0] == '<' ? "" : "reverse "),
                    Tier::Shared));
        const bool multiplies = isBinary(array_);
        if (array_.shape[axis] * array_.columns.size() <= mostCompared * mostCompared)
            all_.push_back(
                Template{fmt::format("{}, h in {} + 1..{}", firsts, axisNames[axis], array_.last(axis))}
                    .bounding(fmt::format("{}({})({}{}{})", multiplies ? "sum" : "count", line,
                                          cellOf(array_), multiplies ? "*" : " = ",
                                          cellOf(array_, axis, "h")),
                              fmt::format("The number of places where any two {} {}", lines,
                                          multiplies ? "both have a 1" : "agree")));
    }

    const Solutions& solutions_;
    const Array& array_;
    const Texts& values_;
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
