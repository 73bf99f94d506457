#pragma once

#include "engine/data/table.h"

// Which words stand for a blank, where that differs from the usual.

namespace fenceline {

/// Makes these words blanks too, in every column and in any letter case.
void addBlankWords(Table& table, std::span<const std::string> words);

/// NA is a label among short codes like it, such as EU or Ca, unless the table's numbers use it for a blank.
/// So are the `given` words. The columns have their types.
void findLabelWords(Table& table, std::span<const std::string> given);

/// The words such as NA that are blanks in a column of labels, as they are spelled.
std::vector<std::string> wordsReadAsBlanks(const Column& column);

void setLabelWords(Column& column, std::vector<std::string> words);

} // namespace fenceline
