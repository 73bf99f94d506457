#include "engine/judge/arrays/wander.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/stop.h"
#include "engine/measure/effort.h"

#include <utility>

namespace fenceline {
namespace {

constexpr std::size_t walks = 8;
constexpr std::size_t looks = 4;
/// Before the first look. However large the arrays, that is enough to break a rule that is missing.
constexpr std::size_t mostChanges = 4000;

/// The slices of the rules, and for each column those that read it.
struct Watchers {
    Watchers(std::span<const SharedRule> rules, std::size_t width) : of(width) {
        for (const auto& rule : rules)
            for (const IndexedRule::Slice& slice : rule->slices) {
                for (const std::size_t column : slice.columns)
                    of[column].push_back(static_cast<std::uint32_t>(tests.size()));
                tests.push_back(&slice.test);
            }
    }

    std::vector<const Expression*> tests;
    std::vector<std::vector<std::uint32_t>> of;
};

class Walker {
public:
    Walker(const Solutions& solutions, const Watchers& watchers, std::size_t number, Gait gait)
        : block(solutions.blocks[number % solutions.blocks.size()]), solutions_(solutions),
          watchers_(watchers), isLocal_(gait.isLocal), random_(gait.seed, number),
          tried_(watchers.tests.size()) {
        // A solution that breaks a rule gives its lane to one that keeps them all.
        Values kept = filled<lanes>(1);
        for (const Expression* test : watchers.tests)
            kept = combined(kept, valuesIn(block, *test), std::multiplies());
        const std::size_t donor = std::ranges::max_element(kept) - kept.begin();
        for (Values& values : block)
            values = combined(values, kept, [other = values.at(donor)](double own, double keeps) {
                return keeps == 0 ? other : own;
            });
    }

    /// Returns how many cells it tried to change.
    std::size_t step() {
        const Array& leader = solutions_.arrays[random_.below(solutions_.arrays.size())];
        const Move move = drawMove(leader);
        make(move, leader);
        // Arrays that are tied together can only change together.
        for (const Array& array : solutions_.arrays)
            if (&array != &leader && random_.below(3) == 0)
                follow(move, leader, array);
        const std::size_t changed = before_.size();
        settle();
        return changed;
    }

    Block block;

private:
    enum class Kind : std::uint8_t { Redraw, Swap, Rotate, Cross, SwapLines, Relabel, Shift, CrossShift };

    /// Its cells are places in the array. The second is in the first's line, and the third in the line
    /// across.
    struct Move {
        Kind kind = Kind::Redraw;
        std::size_t axis = 0;
        std::array<std::size_t, 3> cells{};
        double amount = 0;
    };
    struct Change {
        const Array* array;
        std::size_t column;
        Values old;
    };

    Move drawMove(const Array& array) {
        using enum Kind;
        constexpr std::array kinds{Redraw, Redraw,    Swap,    Swap,  Swap,       Rotate,    Cross,
                                   Cross,  SwapLines, Relabel, Shift, CrossShift, CrossShift};
        const bool hasSizes = !array.hasLabels && array.extent.span() > 1;
        const std::size_t drawn = random_.below(kinds.size() - (hasSizes ? 0 : 3));
        Move move{kinds.at(drawn), random_.below(array.shape.size())};
        const auto along = [&](std::size_t cell, std::size_t axis) {
            return cell + (random_.below(array.shape[axis]) - array.along(cell, axis)) * array.stride(axis);
        };
        const std::size_t first = random_.below(array.columns.size());
        move.cells = {first,
                      drawn == 2 || move.kind == Relabel ? random_.below(array.columns.size())
                                                         : along(first, move.axis),
                      along(first, (move.axis + 1) % array.shape.size())};
        move.amount =
            (random_.below(2) == 0 ? 1 : -1) * static_cast<double>(1 + random_.below(1 + random_.below(3)));
        // Such a move changes many cells, so it comes as much more rarely.
        const bool isLarge = move.kind == SwapLines || move.kind == Relabel;
        return isLarge && (isLocal_ || random_.below(array.columns.size()) > effort::cellsOfLargeMove)
                   ? drawMove(array)
                   : move;
    }

    void make(const Move& move, const Array& array) {
        const auto [first, second, third] = move.cells;
        switch (move.kind) {
        case Kind::Swap: return swap(array, first, second);
        case Kind::Rotate: swap(array, first, second); return swap(array, first, third);
        case Kind::SwapLines: return swapLines(array, move);
        case Kind::Shift: return shift(array, first, move.amount);
        case Kind::Cross:
        case Kind::CrossShift: return cross(array, move);
        default: break;
        }
        // Among a few values, swapping two would change how common each is.
        if (move.kind == Kind::Relabel && !array.hasLabels && array.extent.span() >= 4)
            return relabel(array, block[array.columns[first]], block[array.columns[second]]);
        const Values& donors =
            solutions_.blocks[random_.below(solutions_.blocks.size())][array.columns[first]];
        std::ranges::rotate_copy(donors, donors.begin() + random_.below(lanes), change(array, first).begin());
    }

    /// The same move, or one that keeps an array that names the cells of the first.
    void follow(const Move& move, const Array& leader, const Array& array) {
        const bool mayName = !array.hasLabels && leader.shape.size() == 1 &&
                             array.extent.min >= leader.firsts[0] && array.extent.max <= leader.last(0);
        const auto indexOf = [&](std::size_t place) {
            return filled<lanes>(leader.firsts[0] + static_cast<double>(place));
        };
        if (mayName && (move.kind == Kind::Swap || move.kind == Kind::Rotate) && random_.below(2) == 0) {
            for (const std::size_t other : std::span(move.cells).subspan(1, move.kind == Kind::Swap ? 1 : 2))
                relabel(array, indexOf(move.cells[0]), indexOf(other));
        } else if (array.shape == leader.shape && array.hasLabels == leader.hasLabels) {
            make(move, array);
        }
    }

    Values& change(const Array& array, std::size_t cell) {
        const std::size_t column = array.columns[cell];
        before_.push_back({&array, column, block[column]});
        return block[column];
    }

    void swap(const Array& array, std::size_t one, std::size_t other) {
        if (one != other)
            std::swap(change(array, one), change(array, other));
    }

    void shift(const Array& array, std::size_t cell, double by) {
        for (double& value : change(array, cell))
            value += by;
    }

    /// Between two cells of a line, and back between the same two of another line. That keeps the sums of
    /// both.
    void cross(const Array& array, const Move& move) {
        const auto [first, second, third] = move.cells;
        double by = move.amount;
        for (const std::size_t cell :
             third == first || array.shape.size() == 1 ? RowList{first} : RowList{first, third}) {
            if (move.kind == Kind::Cross) {
                swap(array, cell, cell + second - first);
            } else {
                shift(array, cell, by);
                shift(array, cell + second - first, by = -by);
            }
        }
    }

    /// On one axis, or on all that are as long, which keeps a diagonal.
    void swapLines(const Array& array, const Move& move) {
        const auto [low, high] =
            std::minmax({array.along(move.cells[0], move.axis), array.along(move.cells[1], move.axis)});
        for (std::size_t axis = 0; axis < array.shape.size(); ++axis) {
            const bool takesPart =
                axis == move.axis || (move.amount > 0 && array.shape[axis] == array.shape[move.axis]);
            const std::size_t stride = array.stride(axis);
            for (std::size_t cell = 0; takesPart && cell < array.columns.size(); ++cell)
                if (cell / stride % array.shape[axis] == low)
                    swap(array, cell, cell + (high - low) * stride);
        }
    }

    /// Swaps two values wherever they stand.
    void relabel(const Array& array, const Values one, const Values other) {
        for (std::size_t cell = 0; cell < array.columns.size(); ++cell) {
            Values& values = change(array, cell);
            for (std::size_t lane = 0; lane < lanes; ++lane)
                values[lane] = values[lane] == one[lane]     ? other[lane]
                               : values[lane] == other[lane] ? one[lane]
                                                             : values[lane];
        }
    }

    /// Takes the change back in the lanes where it breaks something.
    void settle() {
        Values kept = filled<lanes>(1);
        ++round_;
        for (const Change& each : before_) {
            if (const Extent& extent = each.array->extent; !each.array->hasLabels)
                kept = combined(kept, block[each.column], [&](double sofar, double value) {
                    return value >= extent.min && value <= extent.max ? sofar : 0;
                });
            for (const std::uint32_t test : watchers_.of[each.column])
                if (std::exchange(tried_[test], round_) != round_ && kept != Values{})
                    kept = combined(kept, valuesIn(block, *watchers_.tests[test]), std::multiplies());
        }
        for (; !before_.empty(); before_.pop_back())
            for (std::size_t lane = 0; lane < lanes; ++lane)
                if (const Change& last = before_.back(); kept[lane] == 0)
                    block[last.column][lane] = last.old[lane];
    }

    const Solutions& solutions_;
    const Watchers& watchers_;
    bool isLocal_;
    Random random_;
    std::vector<Change> before_;
    std::vector<std::size_t> tried_; ///< For each test, the round in which it last was.
    std::size_t round_ = 0;
};

} // namespace

std::vector<Block> wander(const Solutions& solutions, std::span<const SharedRule> rules, Gait gait) {
    const Watchers watchers(rules, solutions.blocks[0].size());
    // A rule must refuse nearly all else to pay on a few solutions, so those have to go farther.
    const std::size_t firstLeg = std::clamp<std::size_t>(
        effort::changesForCell * cellsOf(solutions.arrays).size(),
        solutions.count < effort::fewSolutions ? mostChanges : mostChanges / effort::shorterWalk,
        mostChanges);
    std::vector<Block> seen(walks * looks);
    parallelFor(walks, [&](std::size_t walk) {
        Walker walker(solutions, watchers, walk, gait);
        for (std::size_t look = 0; look < looks; ++look) {
            for (std::size_t changes = 0; changes < (look == 0 ? firstLeg : firstLeg / effort::shorterLeg);)
                changes += walker.step() + 1;
            seen[walk * looks + look] = walker.block;
            stopIfAsked();
        }
    });
    return seen;
}

} // namespace fenceline
