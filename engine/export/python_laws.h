#pragma once

#include "engine/result/result.h"

namespace fenceline {

/// The parts of a Python module that say the laws. There are no definitions if there is none.
struct PythonLaws {
    explicit PythonLaws(const Result& result);

    std::string imports;
    std::string definitions; ///< They end with keeps_laws(row).
    std::string acrossRows;  ///< breaking_rows(rows), which also knows the laws across rows.
};

} // namespace fenceline
