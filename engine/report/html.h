#pragma once

#include "engine/solve/decision_text.h"

namespace fenceline {

struct LawPicture;

// Whatever is called text here is escaped, so it stays text.

std::string escaped(std::string_view text);
std::string element(std::string_view tag, std::string_view text, std::string_view style = {});

/// Columns from `firstNumber` on are set to the right.
std::string gridHtml(const TextGrid& grid, std::size_t firstNumber = SIZE_MAX);
/// Qt's rich text can show this too.
std::string accountHtml(const DecisionText& account);
/// An inline drawing with its caption.
std::string figureHtml(const LawPicture& picture);
/// The array in one row, with these columns marked.
std::string figureHtml(const Array& array, const Table& table, std::size_t row, const RowList& lit,
                       bool isBroken, std::string_view caption);

/// A whole page, which needs no other file.
std::string pageHtml(std::string_view title, std::string_view body);

} // namespace fenceline
