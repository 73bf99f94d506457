#pragma once

#include "engine/data/table.h"

#include <map>

namespace fenceline {

/// Solutions as MiniZinc writes them, in its own notation or in JSON, as the rows of a table.
class SolutionTable {
public:
    /// The name and the text of each cell.
    using Solution = std::vector<std::pair<std::string, std::string>>;

    static bool recognises(std::string_view text);

    /// Takes one solution or a stream of them. Throws Error, naming the cause.
    void read(std::string_view text);
    /// Throws Error if there was none.
    Table table() &&;

private:
    void add(const Solution& solution);

    std::vector<Column> columns_;
    std::map<std::string, std::size_t> places_;
    std::size_t rows_ = 0;
};

/// Assignments such as "x = [| 1, 2 | 3, 4 |];". Throws Error.
SolutionTable::Solution readDzn(std::string_view text);

} // namespace fenceline
