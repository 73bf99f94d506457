#pragma once

#include "engine/result.h"

namespace fenceline {

std::string pythonNumber(double value);
std::string pythonString(std::string_view text);
/// The set of texts that are blanks in such a column.
std::string pythonMarks(ColumnType type, const Result& result);

/// The parts of a Python module that say the laws. They are empty if there is none.
struct PythonLaws {
    explicit PythonLaws(const Result& result);

    std::string imports;
    std::string definitions; ///< They end with keeps_laws(row).
    std::string acrossRows;  ///< breaking_rows(rows), which also knows the keys.
};

} // namespace fenceline
