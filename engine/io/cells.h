#pragma once

#include <optional>
#include <string_view>

namespace fenceline {

/// Blank, or one of the marks that people and programs write for a missing value: NA, ?, #N/A and the like.
bool isMissingMark(std::string_view cell);

/// A number as people write it, given the decimal mark ('.' or ','). It may have grouped thousands, and a
/// currency or percent sign, which is dropped.
std::optional<double> cellNumber(std::string_view cell, char decimalMark);

/// Under either decimal mark.
bool isNumber(std::string_view cell);

} // namespace fenceline
