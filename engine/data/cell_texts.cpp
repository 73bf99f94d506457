#include "engine/data/cell_texts.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace fenceline {

void CellTexts::add(std::size_t row, std::string_view text) {
    rows_.push_back(static_cast<std::uint32_t>(row));
    ends_.push_back((bytes_ += text).size());
}

void CellTexts::append(const CellTexts& part, std::size_t firstRow) {
    for (std::size_t index = 0; index < part.size(); ++index) {
        rows_.push_back(static_cast<std::uint32_t>(firstRow + part.rows_[index]));
        ends_.push_back(bytes_.size() + part.ends_[index]);
    }
    bytes_ += part.bytes_;
}

void CellTexts::truncate(std::size_t rows) {
    rows_.erase(std::ranges::lower_bound(rows_, rows), rows_.end());
    ends_.resize(rows_.size());
    bytes_.resize(ends_.empty() ? 0 : ends_.back());
}

bool CellTexts::isAscii() const {
    // With no early exit, this runs in vector steps.
    return (std::accumulate(bytes_.begin(), bytes_.end(), char{0},
                            [](char all, char byte) { return static_cast<char>(all | byte); }) &
            0x80) == 0;
}

std::optional<std::string_view> CellTexts::find(std::size_t row) const {
    // Most columns have a text in every row or in few.
    const std::size_t index =
        row < size() && rows_[row] == row ? row : std::ranges::lower_bound(rows_, row) - rows_.begin();
    return index < size() && rows_[index] == row ? std::optional((*this)[index].text) : std::nullopt;
}

} // namespace fenceline
