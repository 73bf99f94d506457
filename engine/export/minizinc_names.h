#pragma once

#include "engine/data/arrays.h"
#include "engine/result/result.h"

namespace fenceline {

/// What the flag for a blank stands for, after the name of its column.
inline constexpr std::string_view blankFlagEnding = " is blank";

/// The cells of an array that are used as numbers, if all of them are integers or none is.
std::vector<Array> arraysOfNumbers(const Result& result, const std::function<bool(std::size_t)>& isInteger);

/// For each of the result's columns, a variable or a cell of one of those arrays.
std::vector<std::string> variableNames(const Result& result, std::span<const Array> arrays);

} // namespace fenceline
