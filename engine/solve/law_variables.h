#pragma once

#include "engine/result/result.h"

#include <map>
#include <set>

namespace fenceline {

/// What a solver's model needs for the laws. A solution is one row, so it has no keys. A column of labels is
/// an enumeration, and a column has a flag for being blank if a law turns on that.
struct LawVariables {
    struct Variable {
        const Column* column = nullptr;
        std::string name;
        bool isDeclared = false;                    ///< It is one of the result's columns of numbers.
        std::string blank;                          ///< The name of the flag, if it has one.
        std::string type;                           ///< The name of the enumeration, likewise.
        std::map<std::string, std::string> members; ///< By label.

        std::vector<std::string> memberNames() const;
    };

    /// The result's columns have these names, if any are given. Rules over arrays have variables of their
    /// own.
    explicit LawVariables(const Result& result, Names given = {});

    /// Each with only the tests that the variables do not keep by themselves.
    std::vector<std::pair<const Finding*, Law>> laws;
    std::map<std::size_t, Variable> variables; ///< By the table's column.
    std::vector<std::string> words; ///< What the result's columns and all of these were named after.

private:
    void giveNames(const Result& result, const std::set<std::size_t>& mayBeBlank);
};

/// Whether it is about the numbers, the labels and the blanks of one row.
bool fitsVariables(const Law& law);

} // namespace fenceline
