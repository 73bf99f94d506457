#include "engine/base/stop.h"
#include "engine/families/arrays/families.h"
#include "engine/families/arrays/lists.h"
#include "engine/measure/price.h"
#include "engine/model/text.h"

#include <fmt/ranges.h>

#include <bitset>

namespace fenceline {
namespace {

/// A bit for each solution, or for each of the others.
using Bits = std::bitset<1024>;

Bits rowsHolding(std::span<const Block> blocks, std::size_t count, std::size_t column, double value) {
    Bits bits;
    for (std::size_t place = 0; place < std::min(count, bits.size()); ++place)
        bits[place] = blocks[place / lanes][column][place % lanes] == value;
    return bits;
}

/// A parameter holds no labels, so each label has a list of its own.
void addByValue(const Solutions& solutions, std::size_t index, const std::vector<Entry>& entries,
                Relation relation, std::string_view words, std::vector<ArrayCandidate>& candidates) {
    const Array& array = solutions.arrays[index];
    const auto add = [&](const Expression& right, std::vector<Entry> some, const std::string& value) {
        const Expression pattern = Expression::comparison(Expression::ofColumn(0), relation, right);
        if (auto candidate = List{array, pattern, "value", std::move(some)}.candidate(
                fmt::format("These cells of {} {} {}", array.name, words, value), solutions))
            candidates.push_back(std::move(*candidate));
    };
    if (!array.hasLabels)
        return add(Expression::ofColumn(1), entries, "these values");
    for (const Expression& label : solutions.values[index]) {
        std::vector<Entry> some;
        for (const Entry& entry : entries)
            if (entry.numbers[0] == label.number)
                some.push_back({entry.places});
        add(label, some, inQuotes(label.name));
    }
}

/// Finds the smallest sets of cells that never all hold one value.
class SetSearch {
public:
    SetSearch(const Solutions& solutions, const Array& array, std::span<const Block> others, double value)
        : solutions_(solutions), array_(array), value_(value), count_(others.size() * lanes) {
        for (const std::size_t column : array.columns) {
            own_.push_back(rowsHolding(solutions.blocks, solutions.count, column, value));
            others_.push_back(rowsHolding(others, count_, column, value));
        }
    }

    /// The shorter sets first, as each pays for what those before it let through.
    std::optional<ArrayCandidate> candidate() {
        constexpr double mostTried = 500'000;
        constexpr std::size_t largest = 6;
        std::vector<Entry> taken;
        for (std::size_t size = 2; size <= largest && 2 * size <= own_.size() && triesOf(size) < mostTried;
             ++size) {
            found_.clear();
            RowList places;
            extend(places, size, Bits().set(), open_);
            for (const Entry& entry : payingEntries(greedily(), triesOf(size))) {
                open_ &= ~refusedBy(entry);
                taken.push_back(entry);
            }
        }
        return taken.empty() ? std::nullopt : std::optional(listedCandidate(templateOf(taken), solutions_));
    }

private:
    double triesOf(std::size_t size) const { return std::exp(priceOfPicking(size, own_.size())); }

    Bits refusedBy(const Entry& entry) const {
        Bits refused = open_;
        for (const std::size_t place : entry.places)
            refused &= others_[place];
        return refused;
    }

    void extend(RowList& places, std::size_t size, const Bits& own, const Bits& others) {
        if (places.size() == size) {
            if (own.none())
                found_.push_back({places, {}, gainOfEntry(0, others.count(), solutions_, count_)});
            return;
        }
        if (own.none() || others.none())
            return;
        stopIfAsked();
        for (std::size_t next = places.empty() ? 0 : places.back() + 1; next < own_.size(); ++next) {
            places.push_back(next);
            extend(places, size, own & own_[next], others & others_[next]);
            places.pop_back();
        }
    }

    /// Each with only the gain that the more gainful ones leave it.
    std::vector<Entry> greedily() {
        std::ranges::stable_sort(found_, std::greater(), &Entry::gain);
        Bits open = open_;
        for (Entry& entry : found_) {
            const Bits refused = refusedBy(entry) & open;
            entry.gain = gainOfEntry(0, refused.count(), solutions_,
                                     open.count() - (open.size() - std::min(count_, open.size())));
            open &= entry.gain > priceOfChance ? ~refused : open;
        }
        return found_;
    }

    Template templateOf(std::span<const Entry> entries) const {
        const std::size_t widest = entries.back().places.size();
        Parameter sizes{{entries.size()}};
        const Expression set = indexNamed('n');
        const Expression member = indexNamed('m');
        Template form{{range(set, 1, entries.size())}};
        Expressions indices;
        for (std::size_t axis = 0; axis < array_.shape.size(); ++axis) {
            Parameter members{{entries.size(), widest}};
            for (const Entry& entry : entries)
                for (std::size_t place = 0; place < widest; ++place)
                    members.values.push_back(
                        place < entry.places.size() ? array_.cellAt(entry.places[place]).indices[axis] : 0);
            const char* name =
                array_.shape.size() == 1 ? "member" : std::array{"row", "column", "layer"}.at(axis);
            form.parameters[name] = members;
            indices.push_back(parameterAt(name, {set, member}));
        }
        for (const Entry& entry : entries)
            sizes.values.push_back(static_cast<double>(entry.places.size()));
        const bool isEven = entries[0].places.size() == widest;
        if (!isEven)
            form.parameters["size"] = sizes;
        return form.stating(
            loop(Operation::Exists, {range(member, 1, isEven ? Operand(widest) : parameterAt("size", {set}))},
                 equal(cellOf(array_, indices), 1 - value_)),
            fmt::format("Each of these sets of cells of {} has a {}", array_.name, 1 - value_));
    }

    const Solutions& solutions_;
    const Array& array_;
    double value_;
    std::size_t count_;     ///< Of the others.
    std::vector<Bits> own_; ///< For each cell, where it holds the value.
    std::vector<Bits> others_;
    Bits open_ = Bits().set(); ///< The others that no set refuses yet.
    std::vector<Entry> found_;
};

} // namespace

std::vector<ArrayCandidate> fixedCells(const Solutions& solutions, std::span<const Block> others) {
    std::vector<ArrayCandidate> candidates;
    const std::size_t all = others.size() * lanes;
    for (std::size_t index = 0; index < solutions.arrays.size(); ++index) {
        const Array& array = solutions.arrays[index];
        std::vector<Entry> entries;
        for (std::size_t place = 0; place < array.columns.size(); ++place) {
            const std::size_t column = array.columns[place];
            const double value = solutions.at(
                solutions.at(0, column) == solutions.at(1, column) ? 0 : solutions.count - 1, column);
            const std::size_t exceptions =
                solutions.count - rowsHolding(solutions.blocks, solutions.count, column, value).count();
            if (exceptions <= solutions.mostBad)
                entries.push_back(
                    {{place},
                     {value},
                     gainOfEntry(exceptions, all - rowsHolding(others, all, column, value).count(), solutions,
                                 all)});
        }
        addByValue(solutions, index,
                   payingEntries(entries, static_cast<double>(array.columns.size()) *
                                              std::max(2.0, array.extent.span())),
                   Relation::Equal, "always hold", candidates);
    }
    return candidates;
}

std::vector<ArrayCandidate> barredValues(const Solutions& solutions, std::span<const Block> others) {
    std::vector<ArrayCandidate> candidates;
    const std::size_t all = others.size() * lanes;
    for (std::size_t index = 0; index < solutions.arrays.size(); ++index) {
        const Array& array = solutions.arrays[index];
        std::vector<double> values;
        std::ranges::transform(solutions.values[index], std::back_inserter(values), &Expression::number);
        std::vector<Entry> entries;
        for (std::size_t place = 0; place < array.columns.size(); ++place)
            for (const double value : values)
                if (const std::size_t exceptions =
                        rowsHolding(solutions.blocks, solutions.count, array.columns[place], value).count();
                    exceptions <= solutions.mostBad)
                    entries.push_back(
                        {{place},
                         {value},
                         gainOfEntry(exceptions,
                                     rowsHolding(others, all, array.columns[place], value).count(), solutions,
                                     all)});
        addByValue(solutions, index,
                   payingEntries(entries, static_cast<double>(array.columns.size() * values.size())),
                   Relation::Unequal, "never hold", candidates);
    }
    return candidates;
}

std::vector<ArrayCandidate> coveringSets(const Solutions& solutions, std::span<const Block> others,
                                         double value) {
    std::vector<ArrayCandidate> candidates;
    for (const Array& array : solutions.arrays)
        if (std::optional<ArrayCandidate> candidate =
                mayHaveSets(array) ? SetSearch(solutions, array, others, value).candidate() : std::nullopt)
            candidates.push_back(std::move(*candidate));
    return candidates;
}

} // namespace fenceline
