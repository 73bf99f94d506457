#pragma once

#include "engine/model/model_column.h"

namespace fenceline {

struct SheetColumn {
    std::string name;
    ColumnType type = ColumnType::Label;
    std::vector<std::string> labels; ///< One for each row, with "" for a blank.
};

/// Another sheet of a table's workbook, which laws may refer to.
struct Sheet {
    std::string name;
    std::vector<SheetColumn> columns;
    std::string problem; ///< Why it has none, if it could not be read.
};

using Sheets = std::vector<Sheet>;

/// The one that an expression such as Customers!ID names. Null if there is none.
const SheetColumn* findColumn(const Sheets* sheets, const Expression& reference);

/// Each key of a lookup's sheet with its value, which is that of its first row. Blank keys are left out.
std::vector<std::pair<std::string, Expression>> entriesOf(const Expression& lookup, const Sheets* sheets);

/// A list that is another sheet's column, or a lookup, with the sheet's cells written into it. Any other part
/// stays as it is.
Expression withCellsOfSheet(Expression part, const Sheets* sheets);

} // namespace fenceline
