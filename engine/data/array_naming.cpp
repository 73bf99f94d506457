#include "engine/data/array_naming.h"

#include "engine/base/error.h"
#include "engine/data/choice.h"
#include "engine/data/typing.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/ranges.h>

#include <numeric>
#include <set>

namespace fenceline {
namespace {

using Words = std::vector<std::string>;
/// The words of some columns' names, by column.
using Group = std::map<std::size_t, Words>;

constexpr std::size_t fewestOffered = 6;
constexpr std::string_view separators = "_ .-/:";

/// "x", "2" and "5" of x_2_5 or x2.5.
Words partsOf(std::string_view name) {
    Words words(1);
    for (const char each : name) {
        const bool separates = separators.find(each) != std::string_view::npos;
        if (!words.back().empty() && (separates || isDigit(each) != isDigit(words.back().back())))
            words.emplace_back();
        words.back().append(separates ? 0 : 1, each);
    }
    return words;
}

/// In the order in which they come, unless they are numbers.
Words wordsAt(const Group& group, std::size_t place) {
    Words all;
    std::set<std::string_view> seen;
    for (const auto& [column, words] : group)
        if (seen.insert(words[place]).second)
            all.push_back(words[place]);
    if (std::ranges::all_of(all, startsLikeNumber))
        std::ranges::stable_sort(all, {}, parseNumber);
    return all;
}

/// The words that never change are its name, and the others its indices.
std::optional<Array> arrayOf(const Group& group) {
    Words name;
    std::map<std::size_t, std::map<std::string, int>> axes;
    for (std::size_t place = 0; place < group.begin()->second.size(); ++place) {
        const Words words = wordsAt(group, place);
        const int first = parseNumber(words[0]) == 0 ? 0 : 1;
        for (std::size_t index = 0; index < words.size() && words.size() > 1; ++index)
            axes[place][words[index]] = first + static_cast<int>(index);
        // In "price_min, price_max, ..." the words are no indices.
        if (words.size() == group.size() && !std::ranges::all_of(words, startsLikeNumber))
            return std::nullopt;
        name.insert(name.end(), words.begin(), words.begin() + (words.size() == 1 ? 1 : 0));
    }
    Words names(group.rbegin()->first + 1);
    for (const auto& [column, words] : group) {
        CellName cell{name.empty() ? "x" : fmt::format("{}", fmt::join(name, "_"))};
        for (const auto& [place, indices] : axes)
            cell.indices.push_back(indices.at(words[place]));
        names[column] = cell.text();
    }
    const std::vector<Array> found = arraysNamed(names);
    return !found.empty() && found[0].columns.size() == group.size() ? std::optional(found[0]) : std::nullopt;
}

/// Each word of a grid's names comes several times.
Group withoutStrangers(Group group) {
    std::map<std::pair<std::size_t, std::string>, std::size_t> uses;
    for (const auto& [column, words] : group)
        for (std::size_t place = 0; place < words.size(); ++place)
            ++uses[{place, words[place]}];
    std::erase_if(group, [&](const auto& entry) {
        std::size_t place = 0;
        return std::ranges::any_of(entry.second, [&](const std::string& word) {
            return uses[{place++, word}] == 1;
        });
    });
    return group;
}

std::vector<Array> suggestedBy(const Table& table, const RowList& columns) {
    std::map<std::size_t, std::map<std::string, Group>> byLengthAndStem;
    for (const std::size_t column : columns) {
        const Words words = partsOf(table.columns[column].name);
        byLengthAndStem[words.size()][words[0]][column] = words;
    }
    std::vector<Array> arrays;
    for (auto& [length, stems] : byLengthAndStem) {
        Group rest;
        for (auto& [stem, group] : stems) {
            if (std::optional<Array> array = arrayOf(group))
                arrays.push_back(std::move(*array));
            rest.merge(group);
        }
        rest = withoutStrangers(std::move(rest));
        // Ann_1 to Eve_7 are one array, but make_1 to stock_7 are two or three.
        const auto isPart = [&](const Array& each) { return rest.contains(each.columns[0]); };
        const auto parts = std::ranges::count_if(arrays, isPart);
        if (std::optional<Array> array =
                rest.empty() || (parts > 0 && parts < 4) ? std::nullopt : arrayOf(rest)) {
            std::erase_if(arrays, isPart);
            arrays.push_back(std::move(*array));
        }
    }
    return arrays;
}

RowList plainColumns(const Table& table) {
    RowList columns = firstRows(table.columns.size());
    std::erase_if(columns, [&](std::size_t column) { return !table.columns[column].element.empty(); });
    return columns;
}

bool holdsWords(const Column& column) {
    return !column.valueless.empty() && (!column.hasMostlyValues() || !isQuantity(column.type));
}

void mark(Table& table, const Array& array) {
    // A few words among numbers are slips.
    std::size_t words = 0;
    for (const std::size_t column : array.columns)
        words += table.columns[column].type == ColumnType::Label ? table.rows()
                                                                 : table.columns[column].valueless.size();
    const bool hasLabels = 100 * words > array.columns.size() * table.rows();
    for (std::size_t place = 0; place < array.columns.size(); ++place) {
        Column& column = table.columns[array.columns[place]];
        column = retyped(std::move(column), hasLabels ? ColumnType::Label : ColumnType::Number);
        column.element = array.cellAt(place).text();
    }
}

RowList columnsBetween(const Table& table, std::string_view range) {
    const std::size_t points = range.find("..");
    if (points == std::string_view::npos)
        throw Error("Give an array's columns as FIRST..LAST, not '{}'.", range);
    const RowList ends = findColumns(
        table, Words{std::string(range.substr(0, points)), std::string(range.substr(points + 2))});
    RowList columns(1 + std::max(ends[0], ends[1]) - std::min(ends[0], ends[1]));
    std::iota(columns.begin(), columns.end(), std::min(ends[0], ends[1]));
    return columns;
}

/// In the order of its cells.
RowList columnsCalled(const Table& table, const std::string& name) {
    for (const std::vector<Array>& arrays : {markedArrays(table), offeredArrays(table)})
        if (const auto found = std::ranges::find(arrays, name, &Array::name); found != arrays.end())
            return found->columns;
    const RowList plain = plainColumns(table);
    return plain.empty() ? firstRows(table.columns.size()) : plain;
}

} // namespace

void markArrays(Table& table) {
    for (const Array& array : arraysNamed(table.names()))
        mark(table, array);
    std::map<std::string, std::size_t> cells;
    std::set<std::string> gappy;
    for (const Column& column : table.columns)
        if (const std::optional<CellName> cell = cellName(column.name)) {
            if (++cells[cell->array] > 2 &&
                (column.element.empty() || (isQuantity(column.type) && column.extent.count == 0)))
                gappy.insert(cell->array);
        }
    for (const std::string& name : table.rows() == 0 ? std::set<std::string>() : gappy)
        table.notes.push_back(fmt::format("'{}' lacks a cell or has an empty column, so it is read as plain "
                                          "columns. Fill the gap to make it an array.",
                                          name));
}

std::vector<Array> markedArrays(const Table& table) {
    Words elements(table.columns.size());
    std::ranges::transform(table.columns, elements.begin(), &Column::element);
    return arraysNamed(elements);
}

std::vector<Array> offeredArrays(const Table& table) {
    RowList columns = plainColumns(table);
    std::erase_if(columns, [&](std::size_t column) {
        return cellName(table.columns[column].name) || !table.columns[column].extent.whole ||
               table.columns[column].type == ColumnType::Date;
    });
    std::vector<Array> arrays = suggestedBy(table, columns);
    std::erase_if(arrays, [&](const Array& array) {
        const auto words = std::ranges::count_if(
            array.columns, [&](std::size_t column) { return holdsWords(table.columns[column]); });
        return array.columns.size() < fewestOffered || (words > 0 && words < std::ssize(array.columns));
    });
    return arrays;
}

std::string declarationOf(const Array& array, const Table& table) {
    const auto [first, last] = std::ranges::minmax(array.columns);
    return last - first + 1 > array.columns.size()
               ? array.name
               : fmt::format("{}={}..{}", array.name, table.columns[first].name, table.columns[last].name);
}

std::string offerText(const Array& array, const Table& table) {
    return fmt::format("'{}' to '{}' look like an array of {}.", table.columns[array.columns.front()].name,
                       table.columns[array.columns.back()].name, array.shapeText());
}

void declareArray(Table& table, std::string_view declaration) {
    const std::size_t equals = declaration.find('=');
    const std::string head(declaration.substr(0, equals));
    const auto [name, sizes] = cellName(head).value_or(CellName{head});
    declareArray(table, name, sizes,
                 equals == std::string_view::npos ? columnsCalled(table, name)
                                                  : columnsBetween(table, declaration.substr(equals + 1)));
}

void declareArray(Table& table, const std::string& name, const std::vector<int>& sizes,
                  const RowList& columns) {
    if (name.empty() || name != oneLine(name) || name.find_first_of("[]") != std::string::npos ||
        sizes.size() > mostDimensions ||
        std::ranges::any_of(sizes, [](int size) { return size < 1 || size > 1'000'000; }))
        throw Error(
            "An array needs a name without brackets, and up to three sizes of 1 or more, as in shift[8,7].");
    Array array{
        name, std::vector(std::max<std::size_t>(sizes.size(), 1), 1), {sizes.begin(), sizes.end()}, columns};
    if (sizes.empty()) {
        array.shape = {columns.size()};
        for (const Array& suggested : suggestedBy(table, unitedAll(std::array{columns})))
            if (suggested.columns.size() == columns.size())
                array = {name, suggested.firsts, suggested.shape, suggested.columns};
    }
    if (const std::size_t cells = array.shape[0] * array.stride(0); cells != columns.size() || cells < 2)
        throw Error("An array of {} cannot be made of {}.", array.shapeText(),
                    counted(columns.size(), "column"));
    // An array that loses a cell, or its name, is undone.
    std::set<std::string> undone{name};
    for (const std::size_t column : columns)
        undone.insert(cellName(table.columns[column].element).value_or(CellName()).array);
    for (Column& column : table.columns)
        if (const std::optional<CellName> cell = cellName(column.element);
            cell && undone.contains(cell->array))
            column.element.clear();
    mark(table, array);
}

std::vector<std::vector<std::string>> headingsOf(const Array& array, const Table& table) {
    std::vector<Words> headings(array.shape.size());
    for (std::size_t axis = 0; axis < headings.size(); ++axis) {
        const auto wordsOfCell = [&](std::size_t index) {
            return partsOf(table.columns[array.columns[index * array.stride(axis)]].name);
        };
        const bool isDeclared = !cellName(table.columns[array.columns[0]].name);
        const Words first = wordsOfCell(0);
        const Words last = wordsOfCell(array.shape[axis] - 1);
        const auto place = static_cast<std::size_t>(std::ranges::mismatch(first, last).in1 - first.begin());
        for (std::size_t index = 0; index < array.shape[axis]; ++index) {
            const Words words = wordsOfCell(index);
            headings[axis].push_back(isDeclared && place < words.size() && !startsLikeNumber(words[place])
                                         ? words[place]
                                         : std::to_string(array.firsts[axis] + static_cast<int>(index)));
        }
    }
    return headings;
}

} // namespace fenceline
