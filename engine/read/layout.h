#pragma once

#include "engine/read/read_options.h"
#include "engine/read/sheet.h"

namespace fenceline {

/// How a table lies in its text or its sheet.
struct Layout {
    CsvDialect dialect;
    std::vector<std::string> names; ///< One for each column; empty where the file gives none.
    std::size_t bodyOffset = 0;
    bool hasHeader = false;
    bool hasRowNames = false;           ///< The header has no cell for the first column, as R writes it.
    std::optional<double> promisedRows; ///< By a line that holds only a count, below the header.
    std::size_t passedLines = 0;        ///< Titles, comments and units.
    std::string doubt;                  ///< What to ask the user, if this is the best reading of the text.
};

/// Reads the start of the text with each separator, and takes the reading that makes most sense. Throws Error
/// if there are no rows, or to ask about a close call.
Layout findLayout(std::string_view text, const ReadOptions& options);
/// It must have a cell.
Layout findLayout(const SheetCells& sheet, const ReadOptions& options);

} // namespace fenceline
