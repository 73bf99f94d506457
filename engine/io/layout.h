#pragma once

#include "engine/io/read_options.h"

#include <string>
#include <string_view>
#include <vector>

namespace fenceline {

/// How a table lies in its text.
struct Layout {
    char separator = ',';
    std::optional<char> decimalMark; ///< Empty if the first rows do not show it.
    std::vector<std::string> names;  ///< One for each column; empty where the file gives none.
    std::size_t headerLine = 0;
    std::size_t bodyOffset = 0;
    std::vector<std::string> notes;
};

/// Works the layout out from the first rows. Throws Error if there are none, or if it is ambiguous.
Layout findLayout(std::string_view text, const ReadOptions& options);

} // namespace fenceline
