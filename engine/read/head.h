#pragma once

#include "engine/read/sheet.h"

#include <cstdint>

namespace fenceline {

/// The first records of a sheet, or of a text under one dialect, and what their cells look like.
class FileHead {
public:
    FileHead(std::string_view text, CsvDialect dialect);
    explicit FileHead(const SheetCells& sheet);

    /// The line or the sheet's row, counted from 1, that holds this offset.
    std::size_t lineAt(std::size_t offset) const {
        return text_ ? fenceline::lineAt(*text_, offset) : offset + 1;
    }
    CsvDialect dialect() const { return dialect_; }
    const std::vector<Record>& records() const { return records_; }
    std::size_t size() const { return records_.size(); }
    /// The usual number of cells in a row.
    std::size_t width() const { return width_; }
    /// The columns that mostly hold numbers or dates.
    const std::vector<std::size_t>& valued() const { return valued_; }

    /// A record's cells in those columns that are what the column holds, or stand for it, as <LOD does.
    std::size_t values(std::size_t record) const { return tallies_[record].values; }
    /// And those that are neither that nor blank, as names and units are.
    std::size_t words(std::size_t record) const { return tallies_[record].words; }
    /// It has no value, and has words in those columns, or ends just before them.
    bool isAllWords(std::size_t record) const {
        return values(record) == 0 &&
               (words(record) > 0 || (!valued_.empty() && records_[record].fields.size() == valued_.front() &&
                                      valued_.front() + 1 == width_));
    }
    bool isComment(std::size_t record) const { return records_[record].isComment(width_); }
    /// NaN unless the cell is a plain number.
    double number(std::size_t record, std::size_t column) const;

    /// From 0 to 1: how much the records look like rows of one width, with one thing in each cell.
    double tidiness() const;

private:
    enum class Look : std::uint8_t { Blank, Number, Date, Word };
    struct Tally {
        std::size_t values = 0;
        std::size_t words = 0;
        bool isMostlyNumbers = false;
    };

    static Look lookOf(const Field& field);
    Look lookAt(std::size_t record, std::size_t column) const;
    void look();
    void findWidth();
    void tally(std::size_t column);

    std::optional<std::string_view> text_;
    CsvDialect dialect_;
    std::vector<Record> records_;
    std::vector<std::vector<Look>> looks_;
    std::size_t width_ = 1;
    std::vector<std::size_t> valued_;
    std::vector<Tally> tallies_;
};

} // namespace fenceline
