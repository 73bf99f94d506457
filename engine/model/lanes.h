#pragma once

#include "engine/model/indexed.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fenceline {

/// One value for each of several solutions, which are worked on side by side.
template <std::size_t Count>
using Lanes = std::array<double, Count>;

template <std::size_t Count>
Lanes<Count> filled(double number) {
    Lanes<Count> values;
    values.fill(number);
    return values;
}

template <std::size_t Count, typename Combine>
Lanes<Count> combined(Lanes<Count> one, const Lanes<Count>& other, const Combine& combine) {
    for (std::size_t lane = 0; lane < Count; ++lane)
        one[lane] = static_cast<double>(combine(one[lane], other[lane]));
    return one;
}

template <std::size_t Count>
Lanes<Count> compared(const Lanes<Count>& one, Relation relation, const Lanes<Count>& other) {
    const auto by = [&](const auto& holds) {
        return combined(one, other,
                        [&](double left, double right) { return holds(left, right) ? 1.0 : 0.0; });
    };
    switch (relation) {
    case Relation::Less: return by(std::less());
    case Relation::AtMost: return by(std::less_equal());
    case Relation::Equal: return by(std::equal_to());
    case Relation::AtLeast: return by(std::greater_equal());
    case Relation::More: return by(std::greater());
    default: return by(std::not_equal_to());
    }
}

/// Works out ground phrases. `Cells` gives the lanes of a column.
template <std::size_t Count, typename Cells>
class Evaluator {
public:
    using Values = Lanes<Count>;

    explicit Evaluator(Cells cells) : cells_(std::move(cells)) {}

    Values operator()(const Ground& ground) const {
        const std::span<const Ground> parts = ground.operands;
        switch (ground.operation) {
        case Operation::Element: return cells_(ground.place);
        case Operation::Add: return sum(parts);
        case Operation::Multiply:
        case Operation::And: return folded(parts, 1, std::multiplies());
        case Operation::Divide:
            return both(parts, [](double one, double other) { return std::trunc(one / other); });
        case Operation::Modulo:
            return both(parts, [](double one, double other) { return std::fmod(one, other); });
        case Operation::Absolute:
            return folded(parts, 0, [](double /*unused*/, double one) { return std::abs(one); });
        case Operation::Compare: return chain(parts);
        case Operation::Not: return folded(parts, 1, std::minus());
        case Operation::Or:
            return folded(parts, 0, [](double one, double other) { return std::max(one, other); });
        case Operation::Implies: return compared((*this)(parts[0]), Relation::AtMost, (*this)(parts[1]));
        case Operation::Most:
            return folded(parts, -infinity, [](double one, double other) { return std::max(one, other); });
        case Operation::Least:
            return folded(parts, infinity, [](double one, double other) { return std::min(one, other); });
        case Operation::AllDifferent: return allDifferent(parts);
        case Operation::Circuit: return circuit(parts, ground.number);
        default: return filled<Count>(ground.number);
        }
    }

private:
    /// Most parts are these, and take no call.
    Values of(const Ground& part) const {
        if (part.operation == Operation::Element)
            return cells_(part.place);
        return part.operation <= Operation::Label ? filled<Count>(part.number) : (*this)(part);
    }

    template <typename Combine>
    Values folded(std::span<const Ground> parts, double first, const Combine& combine) const {
        Values values = filled<Count>(first);
        for (const Ground& part : parts)
            values = combined(values, of(part), combine);
        return values;
    }

    template <typename Combine>
    Values both(std::span<const Ground> parts, const Combine& combine) const {
        return combined(of(parts[0]), of(parts[1]), combine);
    }

    Values sum(std::span<const Ground> parts) const {
        Values values{};
        for (const Ground& part : parts) {
            const Values next = of(part);
            values = part.isSubtracted ? combined(values, next, std::minus())
                                       : combined(values, next, std::plus());
        }
        return values;
    }

    Values chain(std::span<const Ground> parts) const {
        Values before = of(parts[1]);
        Values holds = compared(of(parts[0]), parts[1].relation, before);
        for (const Ground& part : parts.subspan(2)) {
            const Values next = of(part);
            holds = combined(holds, compared(before, part.relation, next), std::multiplies());
            before = next;
        }
        return holds;
    }

    Values allDifferent(std::span<const Ground> parts) const {
        constexpr std::size_t mostPairedOff = 24;
        std::vector<Values> seen(parts.size());
        std::ranges::transform(parts, seen.begin(), std::cref(*this));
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

    Values circuit(std::span<const Ground> parts, double first) const {
        std::vector<Values> next(parts.size());
        std::ranges::transform(parts, next.begin(), std::cref(*this));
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

    Cells cells_;
};

template <std::size_t Count, typename Cells>
Lanes<Count> valuesOf(const Ground& ground, Cells cells) {
    return Evaluator<Count, Cells>(std::move(cells))(ground);
}

} // namespace fenceline
