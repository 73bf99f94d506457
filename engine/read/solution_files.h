#pragma once

#include "engine/data/table.h"

#include <map>
#include <set>

namespace fenceline {

/// Solutions as MiniZinc writes them, in its own notation or in JSON, as the rows of a table.
class SolutionTable {
public:
    struct Solution {
        std::vector<std::pair<std::string, std::string>> cells; ///< The name and the text of each.
        std::string note;
    };
    using Sink = std::function<void(const Solution&)>;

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
    std::set<std::string> notes_;
};

/// Assignments such as "x = [| 1, 2 | 3, 4 |];". Throws Error.
SolutionTable::Solution readDzn(std::string_view text);

/// JSON values one after another: records, MiniZinc's solutions, or the messages of its --json-stream. Throws
/// Error.
void readJsonRecords(std::string_view text, const SolutionTable::Sink& add);

/// In either notation.
void readSolutions(std::string_view text, const SolutionTable::Sink& add);

} // namespace fenceline
