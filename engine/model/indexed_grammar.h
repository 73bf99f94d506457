#pragma once

#include "engine/model/indexed.h"
#include "engine/model/scanner.h"

namespace fenceline {

/// Reads up to the end of the statement, and works out its slices. Throws ParseError.
std::shared_ptr<const IndexedRule> readIndexed(Scanner& scanner, const CellIndex& cells);

/// Fills in the slices, the labels and the columns. Throws Error if it needs a cell that there is not, or is
/// too large.
void ground(IndexedRule& rule, const CellIndex& cells);

/// Whether it is true or false of some cells, and no mere number.
bool isStatement(const IndexedRule& rule);

} // namespace fenceline
