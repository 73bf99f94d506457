#pragma once

#include <cstddef>

namespace fenceline {

bool isWithinLimits(std::size_t rows, std::size_t columns);
/// Throws Error for a table of more rows, columns or cells than Fenceline reads.
void requireWithinLimits(std::size_t rows, std::size_t columns);

/// Whether the system has room to hold so many cells and to learn from them.
bool hasMemoryFor(std::size_t cells);
/// Throws Error unless the table is within both. Linux would grant the memory, and kill the program later.
void requireRoomFor(std::size_t rows, std::size_t columns);

} // namespace fenceline
