#include "engine/data/limits.h"

#include "engine/error.h"
#include "engine/model/number.h"

#include <fstream>

namespace fenceline {
namespace {

constexpr std::size_t bytesPerCell = 2 * sizeof(double);

std::size_t availableBytes() {
    std::ifstream report("/proc/meminfo");
    for (std::string word; report >> word;)
        if (std::size_t kibibytes = 0; word == "MemAvailable:" && report >> kibibytes)
            return 1024 * kibibytes;
    return SIZE_MAX;
}

} // namespace

bool isWithinLimits(std::size_t rows, std::size_t columns) {
    return rows <= 100'000'000 && columns <= 16'384 && rows * columns <= 1'000'000'000;
}

void requireWithinLimits(std::size_t rows, std::size_t columns) {
    if (!isWithinLimits(rows, columns))
        throw Error("The table is too large: Fenceline reads up to 100,000,000 rows, 16,384 columns and "
                    "1,000,000,000 cells.");
}

bool hasMemoryFor(std::size_t cells) {
    return cells * bytesPerCell <= availableBytes();
}

void requireRoomFor(std::size_t rows, std::size_t columns) {
    requireWithinLimits(rows, columns);
    if (!hasMemoryFor(rows * columns))
        throw Error("There is not enough memory: about {} need {} MB, and {} MB are available.",
                    counted(rows, "row"), rows * columns * bytesPerCell / 1'000'000,
                    availableBytes() / 1'000'000);
}

} // namespace fenceline
