#pragma once

#include "engine/read/read_options.h"
#include "engine/read/workbook.h"

#include <map>

namespace fenceline {

struct SheetText {
    /// Cells of one column that seem to hold something, and are blanks.
    struct Voids {
        std::size_t count = 0;
        std::string first; ///< Such as H2.
    };

    /// A line for each row, so that titles and headers are found as in any other table. Text is in quotes,
    /// and dates are in ISO 8601.
    std::string csv;
    // By column, from 0.
    std::map<std::size_t, Voids> unsavedFormulas;
    std::map<std::size_t, Voids> zeroDates;
};

/// Throws Error if it is out of proportion to the size of the workbook's file.
SheetText sheetText(const QByteArray& xml, const Workbook& workbook, std::size_t fileSize,
                    const ReadOptions& options);

} // namespace fenceline
