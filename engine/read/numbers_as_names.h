#pragma once

#include "engine/read/head.h"

// Whether the numbers in a record of a text's start are names, as years may be, or values.

namespace fenceline {

enum class Verdict : std::uint8_t { AreNames, AreValues, InDoubt };

/// For a record with numbers where the rows have them, such as "2019,2020", "sample,450,550", or the "0,1,2"
/// that programs write above unnamed columns.
Verdict judgeNumbers(const FileHead& head, std::size_t record);

/// Whether they are like those below them.
bool blendsIn(const FileHead& head, std::size_t record);

/// Whether they are several nearby years, in any order, as those of no other record are.
bool standsOutAsYears(const FileHead& head, std::size_t record);

} // namespace fenceline
