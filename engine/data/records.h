#pragma once

#include "engine/data/coded_table.h"

// What kind of table it is, and which of its columns could be in one unit.

namespace fenceline {

/// Records have several labels, flags, codes or dates. Measurements have little else than amounts.
bool holdsRecords(const TablePart& part);

/// As "BP 1" and "BP 2" do, or "min temp" and "max temp".
bool shareWord(std::string_view one, std::string_view other);

/// Whether usual values of two columns are within a factor of 2.
bool areOfOneSize(double one, double other);

} // namespace fenceline
