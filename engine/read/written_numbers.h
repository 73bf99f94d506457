#pragma once

#include "engine/read/read_options.h"

namespace fenceline {

/// Gives a value to each cell that is a number as people write it: "1.234,5", "$12", "15%", "3 kg". Unless
/// the decimal mark is given, a model's habit or a column's cells settle it, or else the other columns' do.
/// Throws Error if nothing does and it matters. With no separator the cells are a sheet's, whose values were
/// stored as such.
void readWrittenNumbers(Table& table, std::optional<char> separator, const ReadOptions& options);

} // namespace fenceline
