#pragma once

#include "engine/model/law.h"
#include "engine/model/scanner.h"
#include "engine/model/sheets.h"
#include "engine/model/text.h"

namespace fenceline {

/// The columns that typed text may name.
struct Vocabulary {
    /// With none, every new name makes one.
    std::vector<std::string> names;
    /// Past their end, columns are numbers.
    std::vector<ColumnType> types;
    /// The text was printed from a law, so its columns may be of any type by now.
    bool isTrusted = false;
    /// Of arrays, if there are any.
    const CellIndex* cells = nullptr;
    const Sheets* sheets = nullptr; ///< The others of its workbook.
};

struct Statement {
    Law law;
    std::string_view wording;
    std::size_t position = 0;
};

// These throw ParseError.

/// They are separated by semicolons or line breaks.
std::vector<Statement> readStatements(std::string_view text, Vocabulary& vocabulary);
/// All that the scanner has left.
Expression readExpression(Scanner scanner, Vocabulary& vocabulary);
std::shared_ptr<const IndexedRule> readIndexed(std::string_view text, const CellIndex& cells);

} // namespace fenceline
