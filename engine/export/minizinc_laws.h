#pragma once

#include "engine/result/result.h"

#include <set>

namespace fenceline {

/// The part of a MiniZinc model that says the laws.
struct MiniZincLaws {
    /// It is told what the result's columns are called, and which are integers.
    MiniZincLaws(const Result& result, Names names, const std::function<bool(std::size_t)>& isInteger);

    std::string preamble;
    std::string declarations;
    std::string constraints;
    std::set<std::size_t> columns; ///< Of the table.
    std::vector<std::string> variables;
    std::vector<std::string> floats;
    std::vector<std::string> labels;
};

} // namespace fenceline
