#pragma once

#include "engine/result/result.h"

namespace fenceline {

/// Each array's values, and the rules over the arrays that pay. The numbers are the chosen columns that are
/// in no array. The findings' ids and their counts of rows are still to be given.
std::vector<Finding> chooseArrayRules(const TablePart& part, const RowList& numbers, const Options& options,
                                      const Guidance& guidance, std::vector<std::string>& notes);

} // namespace fenceline
