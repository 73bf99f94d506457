#pragma once

#include "engine/model/model_column.h"

#include <map>
#include <optional>
#include <span>

namespace fenceline {

inline constexpr std::size_t mostDimensions = 3;
/// Sums of such numbers are exact, and solvers take them.
inline constexpr double largestCell = 999'999'999;

/// A column as a rule over arrays knows it.
struct Cell {
    std::size_t column = 0;
    std::string name; ///< Such as x[2,5], or that of a plain column.
    bool holdsLabels = false;

    bool operator==(const Cell&) const = default;
};

struct CellName {
    std::string array;
    std::vector<int> indices;

    std::string text() const;
};

/// Nothing unless it is like x[2,5].
std::optional<CellName> cellName(std::string_view text);

/// Those that are in an array, and the plain columns of numbers.
std::vector<Cell> cellsAmong(std::span<const ModelColumn> columns);

class CellIndex {
public:
    explicit CellIndex(std::vector<Cell> cells);

    /// Null if there is none. A plain column has no indices.
    const Cell* find(const std::string& array, std::span<const int> indices) const;
    const Cell& at(std::size_t column) const { return cells_.at(column); }
    /// An array or a plain column of this name.
    bool has(const std::string& name) const { return columns_.contains(name); }
    /// The lowest and the highest index that the array has on this axis.
    std::pair<int, int> rangeOf(const std::string& array, std::size_t axis) const;
    bool holdsLabels(const std::string& array) const;
    bool hasArrays() const { return hasArrays_; }

private:
    std::map<std::size_t, Cell> cells_;
    std::map<std::string, std::map<std::array<int, mostDimensions + 1>, std::size_t>> columns_;
    bool hasArrays_ = false;
};

} // namespace fenceline
