#pragma once

#include "engine/data/table.h"

namespace fenceline {

/// Takes out subtotals, and the totals, averages and footnotes at the end of a table, with a note.
void dropSummaryRows(Table& table);

} // namespace fenceline
