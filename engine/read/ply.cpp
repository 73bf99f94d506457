#include "engine/base/error.h"
#include "engine/read/binary.h"
#include "engine/read/delimited.h"
#include "engine/read/formats.h"

#include <map>

namespace fenceline {
namespace {

struct Property {
    std::string name;
    Scalar scalar;
    std::optional<Scalar> length; ///< Set for a list.
};

struct Element {
    std::string name;
    std::size_t count = 0;
    std::vector<Property> properties;
};

struct PlyHeader {
    std::string format;
    std::vector<Element> elements;
};

Scalar scalarNamed(const std::string& name, const PlyHeader& header) {
    static const std::map<std::string, Scalar> known{
        {"char", {'i', 1}},  {"int8", {'i', 1}},    {"uchar", {'u', 1}},  {"uint8", {'u', 1}},
        {"short", {'i', 2}}, {"int16", {'i', 2}},   {"ushort", {'u', 2}}, {"uint16", {'u', 2}},
        {"int", {'i', 4}},   {"int32", {'i', 4}},   {"uint", {'u', 4}},   {"uint32", {'u', 4}},
        {"float", {'f', 4}}, {"float32", {'f', 4}}, {"double", {'f', 8}}, {"float64", {'f', 8}}};
    const auto found = known.find(name);
    if (found == known.end())
        throw Error("The PLY header names the unknown type '{}'.", name);
    return {found->second.kind, found->second.size, header.format == "binary_big_endian"};
}

PlyHeader takeHeader(std::string_view& rest) {
    PlyHeader header;
    for (std::vector<std::string> words; words.empty() || words[0] != "end_header";) {
        words = takeWords(rest);
        if (words.size() < 3 || words[0] == "comment")
            continue;
        const bool isProperty = words[0] == "property" && !header.elements.empty();
        if (words[0] == "format")
            header.format = words[1];
        else if (words[0] == "element")
            header.elements.push_back({words[1], countIn(words[2], words[1])});
        else if (isProperty && words[1] == "list" && words.size() > 4)
            header.elements.back().properties.push_back(
                {words[4], scalarNamed(words[3], header), scalarNamed(words[2], header)});
        else if (isProperty)
            header.elements.back().properties.push_back({words[2], scalarNamed(words[1], header)});
    }
    if (header.format != "ascii" && header.format != "binary_little_endian" &&
        header.format != "binary_big_endian")
        throw Error("The PLY header names the unknown format '{}'.", header.format);
    return header;
}

std::size_t binarySize(const Element& element, std::string_view rest) {
    std::size_t size = 0;
    for (std::size_t item = 0; item < element.count && !element.properties.empty(); ++item)
        for (const Property& property : element.properties) {
            const double cells = property.length ? property.length->at(rest, size) : 1;
            if (!(cells >= 0 && cells < 1e10) || size > rest.size())
                throw Error("The file is cut short or damaged in its '{}' list.", element.name);
            size += (property.length ? property.length->size : 0) +
                    static_cast<std::size_t>(cells) * property.scalar.size;
        }
    return std::min(size, rest.size());
}

std::size_t textSize(const Element& element, std::string_view rest) {
    std::size_t size = 0;
    for (std::size_t item = 0; item < element.count && size < rest.size(); ++item)
        size = std::min(rest.find('\n', rest.find_first_not_of(" \r\n", size)), rest.size() - 1) + 1;
    return size;
}

} // namespace

Table readPly(std::string_view bytes, const ReadOptions& options) {
    std::string_view rest = bytes;
    const PlyHeader header = takeHeader(rest);
    const bool isText = header.format == "ascii";
    auto vertices = header.elements.begin();
    for (; vertices != header.elements.end() && vertices->name != "vertex"; ++vertices)
        rest.remove_prefix((isText ? textSize : binarySize)(*vertices, rest));
    if (vertices == header.elements.end() || vertices->properties.empty())
        throw Error("The PLY file has no vertices.");

    std::vector<std::string> names;
    std::vector<StoredColumn> stored;
    std::size_t rowSize = 0;
    for (const Property& property : vertices->properties) {
        if (property.length)
            throw Error("Each vertex has a list, '{}', and Fenceline reads only single numbers.",
                        property.name);
        names.push_back(property.name);
        stored.push_back({property.name, property.scalar, rowSize});
        rowSize += property.scalar.size;
    }
    if (isText) {
        const std::size_t start = bytes.size() - rest.size();
        return asPointCloud(makeTable(readDeclared(bytes.substr(0, start + textSize(*vertices, rest)), start,
                                                   names, vertices->count, options)));
    }
    requireRows(rest, vertices->count, rowSize);
    for (StoredColumn& column : stored)
        column.stride = rowSize;
    return asPointCloud(makeTable(readStored(rest, vertices->count, stored, options)));
}

} // namespace fenceline
