#pragma once

#include "engine/read/read_options.h"
#include "engine/read/records.h"
#include "engine/read/workbook.h"

#include <map>

namespace fenceline {

/// What a sheet holds, with its dates in ISO 8601.
struct SheetCells {
    /// A piece of `texts`.
    struct Cell {
        std::size_t start = 0;
        std::uint32_t size = 0;
        bool isText = false;
    };
    /// Cells of one column that seem to hold something, and are blanks.
    struct Voids {
        std::size_t count = 0;
        std::string first; ///< Such as H2.
    };

    /// Reads the first row that has a cell, from this one on. Returns false if there is none.
    bool read(std::size_t row, Record& record) const;

    std::string texts;
    std::vector<std::vector<Cell>> rows;
    std::size_t width = 0;
    // By column, from 0.
    std::map<std::size_t, Voids> unsavedFormulas;
    std::map<std::size_t, Voids> zeroDates;
};

/// Throws Error if it is out of proportion to the size of the workbook's file.
SheetCells sheetCells(const QByteArray& xml, const Workbook& workbook, std::size_t fileSize,
                      const ReadOptions& options);

} // namespace fenceline
