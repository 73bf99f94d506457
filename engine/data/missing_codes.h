#pragma once

#include "engine/data/column.h"

namespace fenceline {

/// Numbers such as -999 that are all nines, are repeated, and lie far from the rest of the column.
std::vector<double> findMissingCodes(const Column& column);

/// Makes the cells with these numbers blanks, and gives those of any earlier codes their numbers back.
void setMissingCodes(Column& column, std::span<const double> codes);

/// "-9999 or -999"
std::string codesText(std::span<const double> codes);

/// Which cells count as blanks. Empty if none does.
std::string missingCodeNote(const Column& column);

} // namespace fenceline
