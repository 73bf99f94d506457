#pragma once

#include "engine/io/read_options.h"
#include "engine/io/workbook.h"

namespace fenceline {

/// A line for each row, so that titles and headers are found as in any other table. Text is in quotes, and
/// dates are in ISO 8601. Throws Error if it is out of proportion to the size of the workbook's file.
std::string sheetAsCsv(const QByteArray& xml, const Workbook& workbook, std::size_t fileSize,
                       const ReadOptions& options);

} // namespace fenceline
