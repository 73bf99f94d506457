#pragma once

#include "engine/result/result.h"

namespace fenceline {

struct Array;

/// Lines of cells, with the headings first.
using TextGrid = std::vector<std::vector<std::string>>;

/// A decision in words, for the command line, the window and the report alike.
struct DecisionText {
    std::string headline;
    std::vector<std::string> remarks;
    TextGrid columns; ///< At the optimum, in the best row, and in the rows that it blends.
    TextGrid trades;
    TextGrid sweep;
    std::vector<TextGrid> arrays; ///< At the optimum.
};

/// The result carries its decision.
DecisionText accountOf(const Result& result);

/// A line for each line of the array.
TextGrid arrayGrid(const Array& array, const std::function<std::string(std::size_t column)>& cellOf);

/// With its columns lined up.
std::string gridText(const TextGrid& grid);

/// "5%", or "free".
std::string leewayText(double leeway);
/// Throws Error.
double parseLeeway(std::string_view text);

} // namespace fenceline
