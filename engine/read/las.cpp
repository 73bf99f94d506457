#include "engine/base/error.h"
#include "engine/model/number.h"
#include "engine/read/binary.h"
#include "engine/read/formats.h"

#include <array>

// Offsets are those of the ASPRS LAS specification, versions 1.0 to 1.4.

namespace fenceline {

Table readLas(std::string_view bytes, const ReadOptions& options) {
    const auto whole = [&](std::size_t offset, std::size_t size) {
        return static_cast<std::size_t>(std::min(1e15, Scalar{'u', size}.at(bytes, offset)));
    };
    const std::size_t format = whole(104, 1);
    if (format >= 64)
        throw Error("These points are compressed (LAZ). Save them as uncompressed LAS.");
    constexpr std::array<std::size_t, 11> leastSizes{20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
    const std::size_t rowSize = whole(105, 2);
    if (format >= leastSizes.size() || rowSize < leastSizes[format])
        throw Error("The LAS header is damaged: there is no point format {} of {} bytes.", format, rowSize);
    const bool hasLongCount = whole(25, 1) >= 4 && whole(247, 8) > 0;
    const std::size_t rows = hasLongCount ? whole(247, 8) : whole(107, 4);
    const std::string_view points = bytes.substr(std::min(whole(96, 4), bytes.size()));
    requireRows(points, rows, rowSize);

    const bool isModern = format >= 6;
    std::vector<StoredColumn> stored{{"x", {'i', 4}, 0},
                                     {"y", {'i', 4}, 4},
                                     {"z", {'i', 4}, 8},
                                     {"intensity", {'u', 2}, 12},
                                     {"classification", {'u', 1}, isModern ? 16U : 15U}};
    if (format != 0 && format != 2)
        stored.push_back({"gps_time", {'f', 8}, isModern ? 22U : 20U});
    constexpr std::array<std::size_t, 11> colourOffsets{0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};
    if (const std::size_t red = colourOffsets[format]; red > 0)
        stored.insert(stored.end(),
                      {{"red", {'u', 2}, red}, {"green", {'u', 2}, red + 2}, {"blue", {'u', 2}, red + 4}});
    for (StoredColumn& column : stored)
        column.stride = rowSize;
    std::vector<Column> columns = readStored(points, rows, stored, options);

    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double scale = Scalar{'f', 8}.at(bytes, 131 + 8 * axis);
        const double shift = Scalar{'f', 8}.at(bytes, 155 + 8 * axis);
        if (!(std::abs(scale) > 1e-30 && std::abs(scale) < 1e30 && std::abs(shift) < 1e30))
            throw Error("The LAS header is damaged: it has no usable scale and offset.");
        // Rounding takes out only the error of the multiplication: 0.01 * 35 is to be 0.35.
        const int last = std::min(lastDigit(scale), lastDigit(shift));
        for (double& value : columns[axis].values)
            value = roundTo(value * scale + shift, std::max(last, -22));
    }
    if (!isModern) // The three high bits are flags.
        for (double& value : columns[4].values)
            value = std::fmod(value, 32);
    return asPointCloud(makeTable(std::move(columns)));
}

} // namespace fenceline
