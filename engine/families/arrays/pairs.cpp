#include "engine/base/parallel.h"
#include "engine/families/arrays/families.h"
#include "engine/families/arrays/lists.h"
#include "engine/measure/price.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

/// The search takes time as the square of this.
constexpr std::size_t mostPairedCells = 256;
constexpr int farthest = 256;

constexpr std::array patternWords{"come one after the other",
                                  "keep apart",
                                  "differ",
                                  "are equal",
                                  "are never both 1",
                                  "have the first at 1 only if the second is"};

/// See List::pattern.
Expression treeOf(PairPattern pattern) {
    const Expression one = Expression::ofColumn(0);
    const Expression other = Expression::ofColumn(1);
    const Expression follows = atMost(one + Expression::ofColumn(2), other);
    return std::array{follows,
                      Expression::of(Operation::Or, {follows, atMost(other + Expression::ofColumn(3), one)}),
                      unequal(one, other),
                      equal(one, other),
                      atMost(one + other, 1),
                      atMost(one, other)}
        .at(static_cast<std::size_t>(pattern));
}

bool holds(PairPattern pattern, std::span<const double> gaps, double one, double other) {
    switch (pattern) {
    case PairPattern::Apart: return one + gaps[0] <= other || other + gaps[1] <= one;
    case PairPattern::Follow: return one + gaps[0] <= other;
    case PairPattern::Differ: return one != other;
    case PairPattern::Same: return one == other;
    case PairPattern::NotBoth: return one + other <= 1;
    default: return one <= other;
    }
}

/// What follows from two other entries goes without saying.
void dropDetours(std::vector<Entry>& entries) {
    std::map<RowList, double> gaps;
    for (const Entry& entry : entries)
        gaps[entry.places] = entry.numbers[0];
    std::erase_if(entries, [&](const Entry& entry) {
        for (auto first = gaps.lower_bound({entry.places[0]});
             first != gaps.end() && first->first[0] == entry.places[0]; ++first)
            if (const auto second = gaps.find({first->first[1], entry.places[1]});
                second != gaps.end() && first->second + second->second >= entry.numbers[0])
                return gaps.erase(entry.places) > 0;
        return false;
    });
}

class Search {
public:
    Search(const Solutions& solutions, const Array& array, std::span<const Block> others)
        : solutions_(solutions), array_(array), others_(others) {}

    std::optional<ArrayCandidate> candidateOf(PairPattern pattern) const {
        const bool hasGaps = pattern <= PairPattern::Apart;
        if ((hasGaps && (array_.hasLabels || array_.extent.span() <= 2)) ||
            (pattern >= PairPattern::NotBoth && !isBinary(array_)))
            return std::nullopt;
        List list{array_, treeOf(pattern), "gap"};
        list.entries = paying([&](std::size_t one, std::size_t other) {
            if (pattern == PairPattern::Follow)
                return following(one, other);
            if (one > other && pattern != PairPattern::Needs)
                return Entry();
            return hasGaps ? keepingApart(one, other) : judged(pattern, {{one, other}});
        });
        if (pattern == PairPattern::Follow)
            dropDetours(list.entries);
        if (pattern == PairPattern::Apart)
            shareLengths(list);
        if (pattern == PairPattern::Follow &&
            std::ranges::all_of(list.entries, [](const Entry& entry) { return entry.numbers[0] == 0; })) {
            std::ranges::for_each(list.entries, &std::vector<double>::clear, &Entry::numbers);
            list.pattern = treeOf(PairPattern::Needs);
            return list.candidate(
                fmt::format("In these pairs of cells of {}, the first is at most the second", array_.name),
                solutions_);
        }
        return list.candidate(fmt::format("These pairs of cells of {} {}", array_.name,
                                          patternWords.at(static_cast<std::size_t>(pattern))),
                              solutions_);
    }

private:
    /// How far the second cell is at least above the first, when it is not below.
    struct Gap {
        double size = farthest;
        double expected = 0; ///< See expectedPast().
    };

    std::size_t size() const { return array_.columns.size(); }

    Entry judged(PairPattern pattern, Entry entry) const {
        const auto breaking = [&](std::span<const Block> blocks, std::size_t count, std::size_t most) {
            std::size_t broken = 0;
            for (std::size_t place = 0; place < count && broken <= most; ++place) {
                const auto cell = [&](std::size_t which) {
                    return blocks[place / lanes][array_.columns[entry.places[which]]][place % lanes];
                };
                broken += holds(pattern, entry.numbers, cell(0), cell(1)) ? 0 : 1;
            }
            return broken;
        };
        const std::size_t all = others_.size() * lanes;
        if (const std::size_t exceptions = breaking(solutions_.blocks, solutions_.count, solutions_.mostBad);
            exceptions <= solutions_.mostBad)
            entry.gain = gainOfEntry(exceptions, breaking(others_, all, all), solutions_, all);
        return entry;
    }

    std::vector<Entry> paying(const std::function<Entry(std::size_t, std::size_t)>& entryOf) const {
        std::vector<Entry> all(size() * size());
        parallelFor(size(), [&](std::size_t one) {
            for (std::size_t other = 0; other < size(); ++other)
                if (one != other)
                    all[one * size() + other] = entryOf(one, other);
        });
        std::erase_if(all, [](const Entry& entry) { return entry.gain <= 0; });
        return payingEntries(std::move(all), static_cast<double>(size() * (size() - 1)) / 2);
    }

    Gap gapOf(std::size_t from, std::size_t to) const {
        std::array<std::size_t, farthest> counts{};
        for (std::size_t first = 0; first < solutions_.count; first += lanes) {
            const Block& block = solutions_.blocks[first / lanes];
            const Values steps =
                combined(block[array_.columns[to]], block[array_.columns[from]], std::minus());
            // With no branch, a step that is below 0 adds nothing.
            for (const double step : std::span(steps).first(std::min(lanes, solutions_.count - first)))
                counts[static_cast<int>(std::clamp(step, 0.0, farthest - 1.0))] += step >= 0 ? 1 : 0;
        }
        auto* const nearest = std::ranges::find_if(counts, [](std::size_t count) { return count > 0; });
        return {static_cast<double>(nearest - counts.begin()), expectedPast({nearest, counts.end()})};
    }

    /// Only where the solutions crowd up to the gap.
    Entry withGaps(PairPattern pattern, const RowList& places, std::vector<double> gaps,
                   double expected) const {
        Entry entry = judged(pattern, {places, std::move(gaps)});
        entry.gain = std::min(entry.gain, expected) - priceOfNumber(solutions_.count);
        return entry;
    }

    Entry following(std::size_t one, std::size_t other) const {
        const Gap ahead = gapOf(one, other);
        return ahead.size == farthest
                   ? Entry()
                   : withGaps(PairPattern::Follow, {one, other}, {ahead.size}, ahead.expected);
    }

    Entry keepingApart(std::size_t one, std::size_t other) const {
        const Gap ahead = gapOf(one, other);
        const Gap behind = gapOf(other, one);
        return ahead.size + behind.size <= 2 || std::max(ahead.size, behind.size) == farthest
                   ? Entry()
                   : withGaps(PairPattern::Apart, {one, other}, {ahead.size, behind.size},
                              ahead.expected + behind.expected);
    }

    /// Tasks that must not overlap have the same gap after them, whichever comes next. Empty if it is not so.
    std::vector<double> lengthsOf(std::span<const Entry> entries) const {
        std::vector<double> lengths(size(), farthest);
        for (const Entry& entry : entries)
            for (std::size_t side = 0; side < 2; ++side)
                lengths[entry.places[side]] = std::min(lengths[entry.places[side]], entry.numbers[side]);
        double unexplained = 0;
        for (const Entry& entry : entries)
            for (std::size_t side = 0; side < 2; ++side)
                if (entry.numbers[side] > lengths[entry.places[side]])
                    unexplained += gapOf(entry.places[side], entry.places[1 - side]).expected;
        std::ranges::replace(lengths, farthest, 1);
        return entries.size() > 2 &&
                       unexplained < static_cast<double>(2 * entries.size()) * priceOfNumber(solutions_.count)
                   ? lengths
                   : std::vector<double>();
    }

    void shareLengths(List& list) const {
        list.lengths = lengthsOf(list.entries);
        if (list.lengths.empty())
            return;
        const auto withLengths = [&](std::size_t one, std::size_t other) {
            return one < other
                       ? judged(PairPattern::Apart, {{one, other}, {list.lengths[one], list.lengths[other]}})
                       : Entry();
        };
        list.entries = paying(withLengths);
        // The tasks of one machine all keep apart, though some seldom have the chance to overlap.
        RowList machines = firstRows(size());
        for (const Entry& entry : list.entries)
            std::ranges::replace(machines, std::size_t{machines[entry.places[0]]},
                                 std::size_t{machines[entry.places[1]]});
        for (const std::size_t machine : unitedAll({&machines, 1})) {
            std::vector<Entry> all;
            for (std::size_t pair = 0; pair < size() * size(); ++pair)
                if (const std::size_t one = pair / size(), other = pair % size();
                    one < other && machines[one] == machine && machines[other] == machine)
                    all.push_back(withLengths(one, other));
            if (std::ranges::count(all, -infinity, &Entry::gain) > 0)
                continue;
            std::erase_if(list.entries,
                          [&](const Entry& entry) { return machines[entry.places[0]] == machine; });
            std::ranges::move(all, std::back_inserter(list.entries));
        }
    }

    const Solutions& solutions_;
    const Array& array_;
    std::span<const Block> others_;
};

} // namespace

std::vector<ArrayCandidate> pairCandidates(PairPattern pattern, const Solutions& solutions,
                                           std::span<const Block> others) {
    std::vector<ArrayCandidate> candidates;
    for (const Array& array : solutions.arrays)
        if (std::optional<ArrayCandidate> candidate =
                array.columns.size() <= mostPairedCells
                    ? Search(solutions, array, others).candidateOf(pattern)
                    : std::nullopt)
            candidates.push_back(std::move(*candidate));
    return candidates;
}

} // namespace fenceline
