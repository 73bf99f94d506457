#include "engine/data/table.h"

#include "engine/base/parallel.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

namespace fenceline {
namespace {

void nameDistinctly(std::vector<Column>& columns) {
    std::set<std::string> given;
    for (const Column& column : columns)
        given.insert(column.name);
    std::map<std::string, std::size_t> uses;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        std::string& name = columns[index].name;
        if (!name.empty() && ++uses[name] == 1)
            continue;
        if (std::string& heading = columns[index].conventions.heading; heading.empty())
            heading = name;
        const std::string stem = name.empty() ? fmt::format("x{}", index) : name;
        std::size_t& copy = uses[stem];
        for (name = stem; !given.insert(name).second; name = fmt::format("{}_{}", stem, copy++))
            copy = std::max<std::size_t>(copy, 2);
    }
}

} // namespace

std::vector<std::string> Table::names() const {
    std::vector<std::string> all(columns.size());
    std::ranges::transform(columns, all.begin(), &Column::name);
    return all;
}

std::string oneLine(std::string_view text) {
    std::string line;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto isBreak = [&](std::size_t place) { return static_cast<unsigned char>(text[place]) < ' '; };
        const bool joins = line.ends_with(' ') && (isBreak(at) || (text[at] == ' ' && isBreak(at - 1)));
        if (!joins)
            line += isBreak(at) ? ' ' : text[at];
    }
    return line;
}

std::string excerpt(std::string_view text) {
    std::size_t end = std::min<std::size_t>(text.size(), 60);
    while (end < text.size() && (text[end] & 0xC0) == 0x80) // Within a character.
        ++end;
    return oneLine(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

Table makeTable(std::vector<Column> columns, std::vector<std::string> notes) {
    // A name stays on one line, in every label and every export's comments.
    for (Column& column : columns)
        if (const std::string line = oneLine(column.name); line != column.name)
            column.conventions.heading = std::exchange(column.name, line);
    nameDistinctly(columns);
    parallelFor(columns.size(), [&](std::size_t index) { columns[index].measure(); });
    return {std::move(columns), std::move(notes)};
}

Table remade(const Table& table, std::vector<Column> columns) {
    Table other = makeTable(std::move(columns), table.notes);
    other.otherSheets = table.otherSheets;
    return other;
}

Table asPointCloud(Table table) {
    for (const std::string_view axis : {"xX", "yY", "zZ"}) {
        const auto found = std::ranges::find_if(table.columns, [&](const Column& column) {
            return column.name.size() == 1 && axis.find(column.name[0]) != std::string_view::npos &&
                   column.isNumeric();
        });
        if (found != table.columns.end())
            table.preferred.push_back(found - table.columns.begin());
    }
    if (table.preferred.size() < 2)
        table.preferred.clear();
    std::ranges::sort(table.preferred);
    return table;
}

} // namespace fenceline
