#pragma once

#include <cstddef>

namespace fenceline {

inline constexpr std::size_t mostTableColumns = 16'384;

bool isWithinLimits(std::size_t rows, std::size_t columns);
/// Throws Error for a table of more rows, columns or cells than Fenceline reads.
void requireWithinLimits(std::size_t rows, std::size_t columns);

/// Throws Error if a file of this size would unfold to so many bytes, out of all proportion.
void requireInProportion(std::size_t bytes, std::size_t fileSize);

/// Whether the system has room to hold so many cells and to learn from them.
bool hasMemoryFor(std::size_t cells);
/// Throws Error if a file would take nearly all that `ulimit -v` allows. Qt hangs when it cannot start a
/// thread.
void requireSpaceToMap(std::size_t bytes);
/// Throws Error unless the table is within the limits and the memory. Linux would grant the memory, and kill
/// the program later.
void requireRoomFor(std::size_t rows, std::size_t columns);

} // namespace fenceline
