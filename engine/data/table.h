#pragma once

#include "engine/data/column.h"
#include "engine/model/sheets.h"

namespace fenceline {

/// A file's rows and columns, all of them.
struct Table {
    std::vector<Column> columns;
    std::vector<std::string> notes;     ///< What the reader passed over.
    std::vector<std::size_t> preferred; ///< The columns to start with, where the format says: x, y and z.
    std::vector<std::string> sheets;    ///< Of the workbook that it came from.
    std::shared_ptr<const Sheets> otherSheets; ///< Null unless there is one.

    std::size_t rows() const { return columns.empty() ? 0 : columns.front().values.size(); }
    std::vector<std::string> names() const;
};

/// With one blank for each run of line breaks and other control characters.
std::string oneLine(std::string_view text);

/// The start of a cell, to quote in a message.
std::string excerpt(std::string_view text);

/// Makes a table of columns that have names and cells: gives each a distinct name, and measures it.
Table makeTable(std::vector<Column> columns, std::vector<std::string> notes = {});

/// The same, with the notes and the other sheets of that table.
Table remade(const Table& table, std::vector<Column> columns);

/// Prefers the columns x, y and z, if the table has them.
Table asPointCloud(Table table);

} // namespace fenceline
