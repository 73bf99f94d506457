#include "engine/read/binary.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/data/limits.h"
#include "engine/model/number.h"

#include <QtEndian>

#include <bit>
#include <iterator>
#include <sstream>
#include <utility>

namespace fenceline {
namespace {

template <typename Unsigned>
std::uint64_t load(const char* bytes, bool isBigEndian) {
    return isBigEndian ? qFromBigEndian<Unsigned>(bytes) : qFromLittleEndian<Unsigned>(bytes);
}

/// With the sign of a signed number carried to the top.
std::uint64_t bitsAt(const Scalar& scalar, std::string_view bytes, std::size_t offset) {
    if (offset > bytes.size() || scalar.size > bytes.size() - offset)
        throw Error("The file is cut short.");
    const char* cell = bytes.data() + offset;
    std::uint64_t bits = 0;
    switch (scalar.size) {
    case 1: bits = load<quint8>(cell, scalar.isBigEndian); break;
    case 2: bits = load<quint16>(cell, scalar.isBigEndian); break;
    case 4: bits = load<quint32>(cell, scalar.isBigEndian); break;
    default: return load<quint64>(cell, scalar.isBigEndian);
    }
    const std::size_t unused = 64 - 8 * scalar.size;
    return scalar.kind == 'i' ? static_cast<std::int64_t>(bits << unused) >> unused : bits;
}

/// Infinities are no numbers, and a double lacks the last digits of a large whole one.
void keepOddCells(Column& column, std::string_view bytes, const StoredColumn& source) {
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        double& value = column.values[row];
        if (std::isinf(value)) {
            column.texts.add(row, numberText(std::exchange(value, NAN)));
        } else if (source.scalar.kind != 'f' && std::abs(value) >= 1e15) {
            const std::uint64_t bits = bitsAt(source.scalar, bytes, source.offset + row * source.stride);
            column.texts.add(row, value < 0 ? std::to_string(static_cast<std::int64_t>(bits))
                                            : std::to_string(bits));
        }
    }
}

} // namespace

bool Scalar::isKnown() const {
    const bool isWholeSize = size == 1 || size == 2 || size == 4 || size == 8;
    return kind == 'f' ? size == 4 || size == 8 : (kind == 'i' || kind == 'u') && isWholeSize;
}

double Scalar::at(std::string_view bytes, std::size_t offset) const {
    const std::uint64_t bits = bitsAt(*this, bytes, offset);
    if (kind != 'f')
        return kind == 'u' ? static_cast<double>(bits) : static_cast<double>(static_cast<std::int64_t>(bits));
    return size == 4 ? widened(std::bit_cast<float>(static_cast<std::uint32_t>(bits)))
                     : std::bit_cast<double>(bits);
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
        keepOddCells(column, bytes, source);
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
