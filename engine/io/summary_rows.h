#pragma once

#include "engine/data/table.h"

namespace fenceline {

/// Takes totals, averages and footnotes off the end of a table, with a note.
void dropSummaryRows(Table& table);

} // namespace fenceline
