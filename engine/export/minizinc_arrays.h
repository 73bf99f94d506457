#pragma once

#include "engine/read/minizinc_data.h"
#include "engine/solve/array_variables.h"

namespace fenceline {

/// The part of a MiniZinc model that says the rules over arrays. All are empty if there is none.
struct MiniZincArrays {
    /// It is given the names of the result's columns.
    MiniZincArrays(const Result& result, Names names, MiniZincData& data);

    ArrayVariables all;
    std::string includes;
    std::string declarations;
    std::string constraints;
};

} // namespace fenceline
