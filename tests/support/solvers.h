#pragma once

#include "engine/result/result.h"

// The rows, counted from 1, that other programs refuse when they are given a result's export.

namespace fenceline::test {

bool hasPandas();

RowList byPandas(const Result& result, const std::string& csv, const std::string& arguments = {});
/// In Gnumeric, with the formulas pasted beside the rows.
RowList bySpreadsheet(const Result& result, const std::string& csv);

// These take the rows of the result's own table, as values of the variables of its laws.
RowList byZ3(const Result& result);
RowList byMiniZinc(const Result& result);

} // namespace fenceline::test
