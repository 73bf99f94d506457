#pragma once

#include "engine/data/table.h"
#include "engine/read/read_options.h"

// What the readers of binary formats have in common.

namespace fenceline {

/// How one number is stored.
struct Scalar {
    char kind = 'f'; ///< 'i' signed, 'u' unsigned or 'f' floating point.
    std::size_t size = 4;
    bool isBigEndian = false;

    bool isKnown() const;
    /// Throws Error if the bytes end first.
    double at(std::string_view bytes, std::size_t offset) const;
};

/// A column whose cells lie `stride` bytes apart.
struct StoredColumn {
    std::string name;
    Scalar scalar;
    std::size_t offset = 0;
    std::size_t stride = 0;
};

/// Throws Error unless the bytes hold this many rows. Call it before anything is allocated for them.
void requireRows(std::string_view bytes, std::size_t rows, std::size_t rowSize);

std::vector<Column> readStored(std::string_view bytes, std::size_t rows, std::span<const StoredColumn> stored,
                               const ReadOptions& options);

/// Takes the next line off a text header, and splits it at blanks.
std::vector<std::string> takeWords(std::string_view& header);

/// Throws Error, naming what was to be counted, unless the word is a whole number from 0 to 10^15.
std::size_t countIn(std::string_view word, std::string_view what);

} // namespace fenceline
