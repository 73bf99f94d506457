#pragma once

#include "engine/model/model_column.h"

#include <span>

namespace fenceline {

std::string pythonNumber(double value);
std::string pythonString(std::string_view text);

/// The expression that reads this column's cell of `row`, as its conventions say. It gives a fraction, a
/// label or None for a blank, or raises ValueError.
std::string pythonCell(const ModelColumn& field);

/// The imports and the functions that those expressions need.
std::string pythonReaders(std::span<const ModelColumn> fields);

} // namespace fenceline
