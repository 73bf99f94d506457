#include "engine/data/limits.h"

#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

constexpr std::size_t bytesPerCell = 2 * sizeof(double) + 1;

} // namespace

bool isWithinLimits(std::size_t rows, std::size_t columns) {
    return rows <= 100'000'000 && columns <= mostTableColumns && rows * columns <= 1'000'000'000;
}

void requireWithinLimits(std::size_t rows, std::size_t columns) {
    if (!isWithinLimits(rows, columns))
        throw Error("The table is too large: Fenceline reads up to 100,000,000 rows, 16,384 columns and "
                    "1,000,000,000 cells.");
}

void requireInProportion(std::size_t bytes, std::size_t fileSize) {
    if (bytes > 32'000'000 + 200 * fileSize)
        throw Error(
            "The table is too large for its file: Fenceline unfolds a file to at most 32 MB and 200 times "
            "its size. Save the table as CSV.");
}

bool hasMemoryFor(std::size_t cells) {
    return cells * bytesPerCell <= availableBytes();
}

void requireSpaceToMap(std::size_t bytes) {
    if (const std::size_t needed = bytes + bytes / 2; needed > addressSpaceLeft())
        throw Error("There is not enough memory: the file needs {} MB, and {} MB are available.",
                    needed / 1'000'000, addressSpaceLeft() / 1'000'000);
}

void requireRoomFor(std::size_t rows, std::size_t columns) {
    requireWithinLimits(rows, columns);
    if (!hasMemoryFor(rows * columns))
        throw Error("There is not enough memory: about {} need {} MB, and {} MB are available.",
                    counted(rows, "row"), rows * columns * bytesPerCell / 1'000'000,
                    availableBytes() / 1'000'000);
}

} // namespace fenceline
