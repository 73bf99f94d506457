#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fenceline {

/// The texts of some of a column's cells, by row, packed into one string.
class CellTexts {
public:
    struct Entry {
        std::size_t row = 0;
        std::string_view text;
    };

    /// Rows must come in order.
    void add(std::size_t row, std::string_view text);
    /// Adds those of a part that starts at this row.
    void append(const CellTexts& part, std::size_t firstRow);
    /// Forgets those from this row on.
    void truncate(std::size_t rows);

    std::size_t size() const { return rows_.size(); }
    bool empty() const { return rows_.empty(); }
    bool isAscii() const;
    Entry operator[](std::size_t index) const {
        const std::size_t start = index == 0 ? 0 : ends_[index - 1];
        return {rows_[index], std::string_view(bytes_).substr(start, ends_[index] - start)};
    }
    std::optional<std::string_view> find(std::size_t row) const;

private:
    std::vector<std::uint32_t> rows_;
    std::vector<std::size_t> ends_;
    std::string bytes_;
};

} // namespace fenceline
