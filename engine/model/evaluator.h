#pragma once

#include "engine/model/form.h"
#include "engine/model/functions.h"
#include "engine/model/lanes.h"

#include <algorithm>
#include <bit>

namespace fenceline {

/// Sides that were computed count as equal within this share of their largest number.
inline constexpr double computingError = 1e-12;

enum class Arithmetic : std::uint8_t {
    Whole,   ///< Each value is known, and exact.
    Exact,   ///< Some may be NaN.
    Rounded, ///< And comparisons allow for the error of doubles.
};

/// The columns of a function's definition.
template <std::size_t Count>
struct OperandLanes {
    Lanes<Count> first;
    Lanes<Count> second;

    const Lanes<Count>& operator()(std::size_t place) const { return place == 0 ? first : second; }
};

/// Works out an expression for several rows at once. `Cells` gives the lanes of a column. What needs more of
/// a table, such as its texts or its other rows, must have been bound to a column: see BoundExpression.
template <std::size_t Count, Arithmetic Kind, typename Cells>
class Evaluator {
public:
    using Values = Lanes<Count>;

    explicit Evaluator(const Cells& cells) : cells_(cells) {}

    /// Most parts are these, and take no call.
    [[gnu::always_inline]] Values operator()(const Expression& part) {
        if (part.isColumn())
            return cells_(part.column);
        return part.operation <= Operation::Label ? filled<Count>(part.number) : combination(part);
    }

private:
    using Parts = std::span<const Expression>;

    /// Its cases are functions of their own, so that each sets up only the lanes that it needs.
    Values combination(const Expression& whole) {
        const Parts parts = whole.operands;
        switch (whole.operation) {
        case Operation::Add: return sum(parts);
        case Operation::Multiply: return product(parts);
        case Operation::Call: return call(*whole.function, parts);
        case Operation::Choice: return choice(parts);
        case Operation::Compare:
            return Kind == Arithmetic::Rounded && whole.computes() ? nearly(whole) : chain(whole);
        case Operation::Blank:
            return folded(parts, 0, [](double /*none*/, double one) { return std::isnan(one) ? 1.0 : 0.0; });
        case Operation::Not: return folded(parts, 1, std::minus());
        case Operation::And: return folded(parts, 1, both);
        case Operation::Or: return folded(parts, 0, either);
        case Operation::Implies:
            return combined((*this)(parts[0]), (*this)(parts[1]),
                            [](double one, double other) { return either(1 - one, other); });
        case Operation::AllDifferent: return allDifferent(parts);
        case Operation::Circuit: return circuit(parts, whole.number);
        default: return filled<Count>(NAN);
        }
    }

    // What is not known does not matter if the other part settles it.
    static constexpr auto both = [](double one, double other) {
        const double product = one * other;
        return Kind != Arithmetic::Whole && (one == 0 || other == 0) ? 0 : product;
    };
    static constexpr auto either = [](double one, double other) { return 1 - both(1 - one, 1 - other); };

    [[gnu::always_inline]] static Values related(const Values& left, Relation relation, const Values& right) {
        Values holds = compared(left, relation, right);
        for (std::size_t lane = 0; lane < Count && Kind != Arithmetic::Whole; ++lane)
            holds[lane] = std::isunordered(left[lane], right[lane]) ? NAN : holds[lane];
        return holds;
    }

    template <typename Combine>
    Values folded(Parts parts, double first, const Combine& combine) {
        Values values = filled<Count>(first);
        for (const Expression& part : parts)
            values = combined(values, (*this)(part), combine);
        return values;
    }

    /// For a part whose size bears on the error.
    [[gnu::always_inline]] Values sized(const Expression& part) {
        const Values values = (*this)(part);
        if constexpr (Kind == Arithmetic::Rounded)
            largest_ = combined(largest_, values,
                                [](double most, double value) { return std::max(most, std::abs(value)); });
        return values;
    }

    [[gnu::noinline]] Values sum(Parts parts) {
        Values values{};
        for (const Expression& part : parts) {
            const Values next = sized(part);
            values =
                part.isInverse ? combined(values, next, std::minus()) : combined(values, next, std::plus());
        }
        return values;
    }

    [[gnu::noinline]] Values product(Parts parts) {
        const auto divide = [](double above, double below) { return above / (below == 0 ? NAN : below); };
        Values values = filled<Count>(1);
        for (const Expression& part : parts) {
            const Values next = (*this)(part);
            values =
                part.isInverse ? combined(values, next, divide) : combined(values, next, std::multiplies());
        }
        return values;
    }

    [[gnu::noinline]] Values call(const Function& function, Parts parts) {
        Values values = sized(parts[0]);
        if (parts.size() == 1)
            apply(function, values, values);
        for (const Expression& part : parts.subspan(1))
            apply(function, values, sized(part));
        return values;
    }

    static void apply(const Function& function, Values& values, const Values& others) {
        if (function.onNumbers)
            return function.onNumbers(values, others);
        const OperandLanes<Count> operands{values, others};
        values =
            Evaluator<Count, Arithmetic::Exact, OperandLanes<Count>>(operands)(*function.definitionTree());
    }

    [[gnu::noinline]] Values choice(Parts parts) {
        Values values = (*this)(parts[0]);
        const Values yes = (*this)(parts[1]);
        const Values no = (*this)(parts[2]);
        for (std::size_t lane = 0; lane < Count; ++lane)
            values[lane] = values[lane] == 1 ? yes[lane] : no[lane] + values[lane];
        return values;
    }

    [[gnu::noinline]] Values chain(const Expression& test) {
        const Values middle = (*this)(test.operands[1]);
        const Values holds = related((*this)(test.left()), test.relation, middle);
        return test.operands.size() == 2
                   ? holds
                   : combined(holds, related(middle, test.secondRelation, (*this)(test.right())), both);
    }

    [[gnu::noinline]] Values nearly(const Expression& test) {
        Evaluator sides(cells_);
        Values above = sides.sized(test.left());
        const Values right = sides.sized(test.right());
        const bool isEquation = test.relation == Relation::Equal || test.isNegated();
        const bool isStrict = test.relation == Relation::Less || test.relation == Relation::More;
        const double sign = test.relation > Relation::Equal ? -1 : 1;
        Values allowed{};
        for (std::size_t lane = 0; lane < Count; ++lane) {
            const double error = computingError * std::min(sides.largest_[lane], 1e300);
            allowed[lane] = test.tolerance * (test.isRelative ? std::abs(right[lane]) / 100 : 1) +
                            (isStrict ? -error : error);
            above[lane] =
                isEquation ? std::abs(above[lane] - right[lane]) : sign * (above[lane] - right[lane]);
        }
        if (test.isNegated())
            return related(above, Relation::More, allowed);
        return related(above, isStrict ? Relation::Less : Relation::AtMost, allowed);
    }

    std::vector<Values> eachOf(Parts parts) {
        std::vector<Values> all(parts.size());
        for (std::size_t place = 0; place < parts.size(); ++place)
            all[place] = (*this)(parts[place]);
        return all;
    }

    [[gnu::noinline]] Values allDifferent(Parts parts) {
        constexpr std::size_t mostPairedOff = 24;
        if (parts.size() == 2)
            return compared((*this)(parts[0]), Relation::Unequal, (*this)(parts[1]));
        const std::vector<Values> seen = eachOf(parts);
        Values holds = filled<Count>(1);
        for (std::size_t lane = 0; lane < Count && seen.size() > mostPairedOff; ++lane)
            holds[lane] = hasTwins(seen, lane) ? 0 : 1;
        for (std::size_t next = 1; next < seen.size() && seen.size() <= mostPairedOff && holds != Values{};
             ++next)
            for (const Values& earlier : std::span(seen).first(next))
                for (std::size_t lane = 0; lane < Count; ++lane)
                    holds[lane] = earlier[lane] == seen[next][lane] ? 0 : holds[lane];
        return holds;
    }

    static bool hasTwins(std::span<const Values> all, std::size_t lane) {
        // Whole numbers that lie close together get a slot each.
        std::vector<double> slots(std::bit_ceil(2 * all.size()), infinity);
        for (const Values& values : all) {
            const double value = values[lane];
            auto slot =
                static_cast<std::size_t>(std::abs(value) < 0x1p62 ? static_cast<std::int64_t>(value) : 0) *
                0x9E3779B1U;
            for (; slots[slot &= slots.size() - 1] != infinity; ++slot)
                if (slots[slot] == value)
                    return true;
            slots[slot] = value;
        }
        return false;
    }

    [[gnu::noinline]] Values circuit(Parts parts, double first) {
        const std::vector<Values> next = eachOf(parts);
        Values holds{};
        for (std::size_t lane = 0; lane < Count; ++lane) {
            double place = next[0][lane] - first;
            std::size_t steps = 1;
            for (; steps < next.size() && place > 0 && place < static_cast<double>(next.size()); ++steps)
                place = next[static_cast<std::size_t>(place)][lane] - first;
            holds[lane] = steps == next.size() && place == 0 ? 1 : 0;
        }
        return holds;
    }

    const Cells& cells_;
    Lanes<Kind == Arithmetic::Rounded ? Count : 0> largest_{};
};

template <std::size_t Count, Arithmetic Kind, typename Cells>
Lanes<Count> valuesOf(const Expression& expression, const Cells& cells) {
    return Evaluator<Count, Kind, Cells>(cells)(expression);
}

} // namespace fenceline
