#pragma once

#include "engine/measure/price.h"

#include <cstdint>

// How many rows a statement may take to be wrong. Each one also costs priceOfPicking(). The limits are
// choices for the reader's sake: a statement with more exceptions says what is usual, and is no rule.

namespace fenceline {

enum class Strictness : std::uint8_t {
    Equation,  ///< Rows that miss one miss it by far, so no one takes it for a tendency.
    Test,      ///< It may merely be usual, so it has no more exceptions than slips of the hand would make.
    Blank,     ///< That a cell is blank or present is seldom merely usual,
    Key,       ///< and so is a key or a lookup.
    Solutions, ///< A solution has many cells to slip in, but there may be few solutions.
};

inline std::size_t mostExceptions(std::size_t rows, Strictness strictness = Strictness::Equation) {
    constexpr std::size_t rowsForOneSlip = 250;
    constexpr std::size_t solutionsForOneSlip = 100;
    constexpr std::size_t few = 3;
    const double byChance = chance * static_cast<double>(rows);
    switch (strictness) {
    case Strictness::Test: return 1 + rows / rowsForOneSlip;
    case Strictness::Blank: return 1 + 2 * rows / rowsForOneSlip;
    case Strictness::Key: return few + rows / rowsForOneSlip;
    case Strictness::Solutions:
        return std::min(few + rows / solutionsForOneSlip, static_cast<std::size_t>(byChance));
    default: return static_cast<std::size_t>(std::round(byChance));
    }
}

inline std::size_t mostSlips(std::size_t rows) {
    return mostExceptions(rows, Strictness::Test);
}

} // namespace fenceline
