#pragma once

#include "engine/data/table.h"
#include "engine/read/read_options.h"
#include "engine/read/sheet.h"

namespace fenceline {

/// Reads a table from UTF-8 text whose cells are separated by commas, semicolons, tabs, bars or blanks. Its
/// columns have no types yet.
Table readDelimited(std::string_view text, const ReadOptions& options = {});

/// The same from the cells of a sheet, which has at least one.
Table readSheet(const SheetCells& sheet, const ReadOptions& options);

/// Reads the blank-separated body of a format whose own header declares the columns and the number of rows.
std::vector<Column> readDeclared(std::string_view text, std::size_t bodyOffset,
                                 const std::vector<std::string>& names, std::size_t rows,
                                 const ReadOptions& options);

} // namespace fenceline
