#pragma once

#include "engine/data/reshape.h"
#include "engine/result/result.h"

namespace fenceline {

struct DrawnSolution {
    CellsOfRow cells;
    bool isByMiniZinc = false; ///< Otherwise it is a row of the table that was changed step by step.
};

/// A solution of the rules over arrays that is no row of the table. It uses the `minizinc` on the path, if
/// there is one. Throws Error if it finds none, and Stopped.
DrawnSolution drawSolution(const Result& result, const TablePart& part, std::uint64_t seed);

} // namespace fenceline
