#include "engine/io/binary.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/data/limits.h"
#include "engine/model/number.h"

#include <QtEndian>

#include <bit>
#include <iterator>
#include <sstream>

namespace fenceline {
namespace {

template <typename Unsigned>
std::uint64_t load(const char* bytes, bool isBigEndian) {
    return isBigEndian ? qFromBigEndian<Unsigned>(bytes) : qFromLittleEndian<Unsigned>(bytes);
}

} // namespace

bool Scalar::isKnown() const {
    const bool isWholeSize = size == 1 || size == 2 || size == 4 || size == 8;
    return kind == 'f' ? size == 4 || size == 8 : (kind == 'i' || kind == 'u') && isWholeSize;
}

double Scalar::at(std::string_view bytes, std::size_t offset) const {
    if (offset > bytes.size() || size > bytes.size() - offset)
        throw Error("The file is cut short.");
    const char* cell = bytes.data() + offset;
    std::uint64_t bits = 0;
    switch (size) {
    case 1: bits = load<quint8>(cell, isBigEndian); break;
    case 2: bits = load<quint16>(cell, isBigEndian); break;
    case 4: bits = load<quint32>(cell, isBigEndian); break;
    default: bits = load<quint64>(cell, isBigEndian);
    }
    if (kind == 'u')
        return static_cast<double>(bits);
    if (const std::size_t unused = 64 - 8 * size; kind == 'i')
        return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
    const double value =
        size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
    return std::isfinite(value) ? value : NAN;
}

void requireRows(std::string_view bytes, std::size_t rows, std::size_t rowSize) {
    if (rowSize == 0)
        throw Error("The header declares no columns.");
    if (rows > bytes.size() / rowSize)
        throw Error("The header promises {}, but the file holds only {}. It is cut short or damaged.",
                    counted(rows, "row"), bytes.size() / rowSize);
}

std::vector<Column> readStored(std::string_view bytes, std::size_t rows, std::span<const StoredColumn> stored,
                               const ReadOptions& options) {
    requireRoomFor(rows, stored.size());
    std::vector<Column> columns(stored.size());
    for (std::size_t index = 0; index < stored.size(); ++index) {
        options.progress(static_cast<double>(index) / static_cast<double>(stored.size()));
        const StoredColumn& source = stored[index];
        Column& column = columns[index] = {source.name, std::vector<double>(rows)};
        parallelStretches(rows, 1 << 16, [&](std::size_t first, std::size_t end) {
            for (std::size_t row = first; row < end; ++row)
                column.values[row] = source.scalar.at(bytes, source.offset + row * source.stride);
        });
    }
    return columns;
}

std::vector<std::string> takeWords(std::string_view& header) {
    const std::size_t end = header.substr(0, 1 << 16).find('\n');
    if (end == std::string_view::npos)
        throw Error("The header is cut short.");
    std::istringstream line{std::string(header.substr(0, end))};
    header.remove_prefix(end + 1);
    return {std::istream_iterator<std::string>(line), {}};
}

std::size_t countIn(std::string_view word, std::string_view what) {
    const double count = parseNumber(word).value_or(-1);
    if (count < 0 || count > 1e15 || !isWhole(count))
        throw Error("The header gives '{}' for {}, which is no count.", word, what);
    return static_cast<std::size_t>(count);
}

} // namespace fenceline
