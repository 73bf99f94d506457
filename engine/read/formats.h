#pragma once

#include "engine/data/table.h"
#include "engine/read/read_options.h"

// One reader for each format but delimited text. Each throws Error for a file that is damaged or cut short.

namespace fenceline {

Table readArff(std::string_view text, const ReadOptions& options);
Table readLas(std::string_view bytes, const ReadOptions& options);
Table readNpy(std::string_view bytes, const ReadOptions& options);
Table readPcd(std::string_view bytes, const ReadOptions& options);
Table readPly(std::string_view bytes, const ReadOptions& options);
Table readXlsx(std::string_view bytes, const ReadOptions& options);

} // namespace fenceline
