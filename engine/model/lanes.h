#pragma once

#include "engine/model/expression.h"

#include <array>
#include <cmath>

namespace fenceline {

/// One value for each of several rows, which are worked on side by side.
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
[[gnu::always_inline]] inline Lanes<Count> compared(const Lanes<Count>& one, Relation relation,
                                                    const Lanes<Count>& other) {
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

} // namespace fenceline
