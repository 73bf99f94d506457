#include "engine/base/error.h"
#include "engine/data/limits.h"
#include "engine/read/binary.h"
#include "engine/read/delimited.h"
#include "engine/read/formats.h"

#include <liblzf/lzf.h>

#include <cctype>
#include <map>

namespace fenceline {
namespace {

class PcdHeader {
public:
    explicit PcdHeader(std::string_view& rest) {
        while (!entries_.contains("DATA")) {
            std::vector<std::string> words = takeWords(rest);
            if (words.size() < 2 || words[0].starts_with('#'))
                continue;
            std::ranges::transform(words[0], words[0].begin(),
                                   [](unsigned char each) { return std::toupper(each); });
            entries_[words[0] == "COLUMNS" ? "FIELDS" : words[0]].assign(words.begin() + 1, words.end());
        }
    }

    std::size_t fields() const { return entries_.contains("FIELDS") ? entries_.at("FIELDS").size() : 0; }

    /// The fallback is for entries that old versions of the format leave out.
    std::string word(const std::string& key, std::size_t index, const char* fallback = nullptr) const {
        if (!entries_.contains(key) && fallback)
            return fallback;
        if (!entries_.contains(key) || index >= entries_.at(key).size())
            throw Error("The PCD header has too few values for {}.", key);
        return entries_.at(key)[index];
    }

    std::size_t rows() const {
        if (entries_.contains("POINTS"))
            return countIn(word("POINTS", 0), "POINTS");
        const auto width = static_cast<double>(countIn(word("WIDTH", 0), "WIDTH"));
        return static_cast<std::size_t>(
            std::min(1e15, width * static_cast<double>(countIn(word("HEIGHT", 0, "1"), "HEIGHT"))));
    }

private:
    std::map<std::string, std::vector<std::string>> entries_;
};

std::string unpacked(std::string_view bytes, std::size_t rows, std::size_t rowSize) {
    constexpr std::size_t bestRatio = 90;
    const auto packedSize = static_cast<std::size_t>(Scalar{'u', 4}.at(bytes, 0));
    const auto size = static_cast<std::size_t>(Scalar{'u', 4}.at(bytes, 4));
    if (packedSize == 0 || packedSize > bytes.size() - 8 || size > bestRatio * packedSize ||
        size / rowSize < rows)
        throw Error("The compressed points are cut short or damaged: they cannot hold the {} that the header "
                    "promises.",
                    rows);
    std::string cells(size, '\0');
    if (lzf_decompress(bytes.data() + 8, static_cast<unsigned>(packedSize), cells.data(),
                       static_cast<unsigned>(size)) != size)
        throw Error("The compressed points are damaged.");
    return cells;
}

} // namespace

Table readPcd(std::string_view bytes, const ReadOptions& options) {
    std::string_view rest = bytes;
    const PcdHeader header(rest);
    const std::string storage = header.word("DATA", 0);
    const std::size_t rows = header.rows();

    // Compressed files store one whole field after another; the others store one point after another.
    const bool isCompressed = storage == "binary_compressed";
    std::vector<StoredColumn> stored;
    std::vector<std::string> names;
    std::size_t rowSize = 0;
    for (std::size_t field = 0; field < header.fields(); ++field) {
        const std::string name = header.word("FIELDS", field);
        const Scalar scalar{
            static_cast<char>(std::tolower(static_cast<unsigned char>(header.word("TYPE", field, "F")[0]))),
            countIn(header.word("SIZE", field, "4"), "SIZE")};
        if (!scalar.isKnown())
            throw Error("The field '{}' has a TYPE and SIZE that PCD does not define.", name);
        const std::size_t count = countIn(header.word("COUNT", field, "1"), "COUNT");
        requireWithinLimits(0, stored.size() + count);
        for (std::size_t part = 0; part < count; ++part) {
            names.push_back(count == 1 || name == "_" ? name : fmt::format("{}_{}", name, part));
            stored.push_back({names.back(), scalar,
                              (isCompressed ? rowSize * rows : rowSize) + part * scalar.size,
                              count * scalar.size});
        }
        rowSize += count * scalar.size;
    }
    requireRows(rest, 0, rowSize);

    std::vector<Column> columns;
    if (storage == "ascii") {
        columns = readDeclared(bytes, bytes.size() - rest.size(), names, rows, options);
    } else if (isCompressed) {
        columns = readStored(unpacked(rest, rows, rowSize), rows, stored, options);
    } else if (storage == "binary") {
        requireRows(rest, rows, rowSize);
        for (StoredColumn& column : stored)
            column.stride = rowSize;
        columns = readStored(rest, rows, stored, options);
    } else {
        throw Error("The PCD header names the unknown storage '{}'.", storage);
    }

    std::vector<std::string> notes;
    std::erase_if(columns, [](const Column& column) { return column.name == "_"; }); // Padding.
    if (std::erase_if(columns,
                      [](const Column& column) { return column.name == "rgb" || column.name == "rgba"; }) > 0)
        notes.emplace_back("Passed over the packed colours, which are not numbers.");
    return asPointCloud(makeTable(std::move(columns), notes));
}

} // namespace fenceline
