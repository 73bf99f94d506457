#include "engine/model/cell_index.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <climits>

namespace fenceline {
namespace {

std::array<int, mostDimensions + 1> keyOf(std::span<const int> indices) {
    std::array<int, mostDimensions + 1> key{static_cast<int>(indices.size())};
    std::ranges::copy(indices.first(std::min(indices.size(), mostDimensions)), key.begin() + 1);
    return key;
}

} // namespace

std::string CellName::text() const {
    return fmt::format("{}[{}]", array, fmt::join(indices, ","));
}

std::optional<CellName> cellName(std::string_view text) {
    constexpr int largestIndex = 1'000'000;
    const std::size_t open = text.rfind('[');
    if (!text.ends_with(']') || open == std::string_view::npos || open == 0)
        return std::nullopt;
    CellName name{std::string(text.substr(0, open))};
    const char* end = &text.back();
    for (const char* next = &text[open]; next != end;) {
        const auto isNoSpace = [](char each) { return each != ' '; };
        int& index = name.indices.emplace_back();
        const auto [after, error] = std::from_chars(std::find_if(next + 1, end, isNoSpace), end, index);
        next = std::find_if(after, end, isNoSpace);
        if (error != std::errc() || index < -largestIndex || index > largestIndex ||
            name.indices.size() > mostDimensions || (next != end && *next != ','))
            return std::nullopt;
    }
    return name;
}

std::vector<Cell> cellsAmong(std::span<const ModelColumn> columns) {
    std::vector<Cell> cells;
    for (std::size_t index = 0; index < columns.size(); ++index)
        if (const ModelColumn& column = columns[index];
            !column.element.empty() || column.type == ColumnType::Number)
            cells.push_back(
                {index, column.element.empty() ? column.name : column.element, !isQuantity(column.type)});
    return cells;
}

CellIndex::CellIndex(std::vector<Cell> cells) {
    for (Cell& cell : cells) {
        const CellName name = cellName(cell.name).value_or(CellName{cell.name});
        hasArrays_ = hasArrays_ || !name.indices.empty();
        columns_[name.array][keyOf(name.indices)] = cell.column;
        cells_[cell.column] = std::move(cell);
    }
}

const Cell* CellIndex::find(const std::string& array, std::span<const int> indices) const {
    const auto columns = columns_.find(array);
    if (columns == columns_.end())
        return nullptr;
    const auto column = columns->second.find(keyOf(indices));
    return column == columns->second.end() ? nullptr : &at(column->second);
}

std::pair<int, int> CellIndex::rangeOf(const std::string& array, std::size_t axis) const {
    std::pair range{INT_MAX, INT_MIN};
    if (const auto columns = columns_.find(array); columns != columns_.end())
        for (const auto& [key, column] : columns->second)
            if (static_cast<int>(axis) < key[0])
                range = {std::min(range.first, key.at(axis + 1)), std::max(range.second, key.at(axis + 1))};
    return range;
}

bool CellIndex::holdsLabels(const std::string& array) const {
    const auto columns = columns_.find(array);
    return columns != columns_.end() && at(columns->second.rbegin()->second).holdsLabels;
}

} // namespace fenceline
