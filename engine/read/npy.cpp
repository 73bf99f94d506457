#include "engine/base/error.h"
#include "engine/data/limits.h"
#include "engine/read/binary.h"
#include "engine/read/escapes.h"
#include "engine/read/formats.h"

#include <QRegularExpression>

namespace fenceline {
namespace {

/// A type such as '<f8'. Those that are not numbers are unknown scalars of the right size.
Scalar scalarOf(const QString& type) {
    static const QRegularExpression pattern(R"(^([<>|=]?)([a-zA-NP-Z])(\d{1,6}))");
    const QRegularExpressionMatch match = pattern.match(type);
    if (!match.hasMatch())
        throw Error("The array holds '{}', which is not a type of number. Save it with astype(float).",
                    type.toStdString());
    const char kind = match.captured(2).at(0).toLatin1();
    return {kind == 'b' ? 'u' : kind, match.captured(3).toUInt() * (kind == 'U' ? 4UL : 1UL),
            match.captured(1) == ">"};
}

std::vector<std::size_t> sizesIn(QString tuple) {
    std::vector<std::size_t> sizes;
    for (const QString& size : tuple.remove(' ').remove('L').split(',', Qt::SkipEmptyParts))
        sizes.push_back(countIn(size.toStdString(), "a size"));
    return sizes;
}

Table readRecords(std::string_view cells, std::size_t rows, const QString& fields,
                  const ReadOptions& options) {
    static const QRegularExpression field(
        R"re(\((?|'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)"), *'([^']*)'(?:, *\(([^)]*)\))?\))re");
    static const QRegularExpression escape(R"(\\(?|x(\w\w)|u(\w{4})|([\\'"])))"); // Python's.
    std::vector<StoredColumn> stored;
    std::vector<std::string> notes;
    std::size_t rowSize = 0;
    for (const QRegularExpressionMatch& match : field.globalMatch(fields)) {
        const std::string name = withoutEscapes(match.captured(1), escape).toStdString();
        const Scalar scalar = scalarOf(match.captured(2));
        std::size_t count = 1;
        for (const std::size_t size : sizesIn(match.captured(3))) {
            requireWithinLimits(0, size);
            requireWithinLimits(0, stored.size() + (count *= size));
        }
        for (std::size_t part = 0; part < count && scalar.isKnown(); ++part)
            stored.push_back(
                {count == 1 ? name : fmt::format("{}_{}", name, part), scalar, rowSize + part * scalar.size});
        if (!scalar.isKnown() && !name.empty())
            notes.push_back(fmt::format("Passed over '{}', which does not hold plain numbers.", name));
        rowSize += count * scalar.size;
    }
    requireRows(cells, rows, rowSize);
    for (StoredColumn& column : stored)
        column.stride = rowSize;
    return asPointCloud(makeTable(readStored(cells, rows, stored, options), notes));
}

} // namespace

Table readNpy(std::string_view bytes, const ReadOptions& options) {
    const auto version = static_cast<int>(Scalar{'u', 1}.at(bytes, 6));
    const Scalar length{'u', version == 1 ? 2U : 4U};
    const std::size_t start = 8 + length.size;
    const auto size = static_cast<std::size_t>(length.at(bytes, 8));
    if (size > bytes.size() - start || size > (1 << 20))
        throw Error("The header is cut short or damaged.");
    const QByteArrayView raw(bytes.substr(start, size));
    const QString header = version < 3 ? QString::fromLatin1(raw) : QString::fromUtf8(raw);
    const std::string_view cells = bytes.substr(start + size);

    static const QRegularExpression shapeEntry(R"('shape': *\(([^)]*)\))");
    static const QRegularExpression typeEntry(R"('descr': *(?:'([^']*)'|\[(.*)\]))");
    static const QRegularExpression byColumn("'fortran_order': *True");
    const std::vector<std::size_t> shape = sizesIn(shapeEntry.match(header).captured(1));
    const QRegularExpressionMatch type = typeEntry.match(header);
    const bool hasFields = type.hasCaptured(2);
    if (shape.empty() || shape.size() > (hasFields ? 1U : 2U) || type.captured(2).contains(", ["))
        throw Error("The array is not a table of rows and columns. Reshape it to two dimensions.");
    if (hasFields)
        return readRecords(cells, shape[0], type.captured(2), options);

    const Scalar scalar = scalarOf(type.captured(1));
    if (!scalar.isKnown())
        throw Error("The array holds '{}', which Fenceline does not read. Save it with astype(float).",
                    type.captured(1).toStdString());
    const std::size_t width = shape.size() == 2 ? shape[1] : 1;
    requireWithinLimits(0, width);
    requireRows(cells, shape[0], width * scalar.size);
    std::vector<StoredColumn> stored;
    const bool isByColumn = header.contains(byColumn);
    for (std::size_t column = 0; column < width; ++column)
        stored.push_back({"", scalar, column * scalar.size * (isByColumn ? shape[0] : 1),
                          scalar.size * (isByColumn ? 1 : width)});
    return makeTable(readStored(cells, shape[0], stored, options));
}

} // namespace fenceline
