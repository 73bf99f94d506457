#pragma once

#include "engine/data/table.h"
#include "engine/model/parse.h"

// Solutions of a model's MiniZinc export, which has names of its own for columns and labels.

namespace fenceline {

/// With the model's names, labels, dates and blanks. Nothing if the table holds no such solutions.
std::optional<Table> asOwnSolutions(const Table& table, const NamedConstraints& model);

/// A solution is one row, so it has no keys, nor the columns that only have to be present. Laws keep their
/// places, though nothing may be left of them. Sums get room for the solver's rounding.
void keepWhatSolutionsShow(NamedConstraints& model, const Table& solutions);

} // namespace fenceline
