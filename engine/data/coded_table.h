#pragma once

#include "engine/data/row_list.h"
#include "engine/data/table.h"

#include <memory>
#include <mutex>

namespace fenceline {

/// A number for each different cell of a column, from 1 in the order of their first rows. A blank is 0.
class Codes {
public:
    using Code = std::uint32_t;
    static constexpr Code unknown = UINT32_MAX;

    explicit Codes(const Column& column);

    Code operator[](std::size_t row) const { return ofRow_[row]; }
    /// One more than the last code.
    std::size_t size() const { return firstRows_.size(); }
    /// The cell's text, but a number's shortest decimal, and a date in ISO 8601.
    std::string label(Code code) const;
    Code find(std::string_view label) const;

private:
    /// A cell is known by its text, or else by its value.
    using Cell = std::pair<std::string_view, double>;

    Cell cellAt(std::size_t row) const;
    std::size_t slotOf(const Cell& cell) const;

    const Column* column_;
    CellTexts composed_; ///< For the cells that have an accent apart from its letter.
    std::vector<Code> ofRow_;
    std::vector<std::uint32_t> firstRows_{0};
    std::vector<Code> slots_ = std::vector<Code>(16);
};

/// A table whose columns are coded when they are first asked for, by any thread.
class CodedTable {
public:
    explicit CodedTable(std::shared_ptr<const Table> table);

    const Table& table() const { return *table_; }
    const Column& operator[](std::size_t column) const { return table_->columns[column]; }
    const std::vector<std::string>& names() const { return names_; }
    std::size_t rows() const { return table_->rows(); }
    const Sheets* otherSheets() const { return table_->otherSheets.get(); }

    const Codes& codes(std::size_t column) const;
    /// Text where a number belongs is no blank.
    const std::vector<bool>& blanks(std::size_t column) const;

private:
    struct Kept {
        std::once_flag hasCodes;
        std::once_flag hasBlanks;
        std::optional<Codes> codes;
        std::vector<bool> blanks;
    };

    std::shared_ptr<const Table> table_;
    std::vector<std::string> names_;
    mutable std::vector<Kept> kept_;
};

/// The columns and rows of a table that laws are about.
struct TablePart {
    std::shared_ptr<const CodedTable> table;
    std::vector<std::size_t> columns;
    RowList withheld;

    std::size_t rows() const { return table->rows() - withheld.size(); }

    template <typename Visit>
    void forEachRow(std::size_t first, std::size_t end, const Visit& visit) const {
        auto skipped = std::ranges::lower_bound(withheld, first);
        for (std::size_t row = first; row < end; ++row) {
            if (skipped != withheld.end() && *skipped == row)
                ++skipped;
            else
                visit(row);
        }
    }
};

} // namespace fenceline
