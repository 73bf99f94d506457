#pragma once

#include "engine/data/table.h"
#include "engine/read/layout.h"

namespace fenceline {

struct Body {
    std::vector<Column> columns;
    std::size_t asides = 0; ///< Lines that are no rows, such as comments.
};

/// Reads the rows of delimited text on all cores. Throws Error for the first bad line.
Body readBody(std::string_view text, const Layout& layout, const ReadOptions& options);
Body readBody(const SheetCells& sheet, const Layout& layout, const ReadOptions& options);

} // namespace fenceline
