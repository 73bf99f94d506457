#pragma once

#include "engine/data/arrays.h"
#include "engine/model/indexed.h"
#include "engine/result/result.h"

namespace fenceline {

/// What a solver's model needs for the rules over arrays. A label is a number from 1, the same in all arrays.
struct ArrayVariables {
    struct Declared {
        Array array; ///< Its extent is the domain.
        std::string name;
        std::vector<std::string> labels; ///< Those that it may hold.
        const Finding* domain = nullptr; ///< The rule that gives its values, if any does.
    };

    explicit ArrayVariables(const Result& result);

    /// Null for a parameter or a plain column.
    const Declared* find(const std::string& array) const;
    double numberOf(const std::string& label) const;
    /// A line for each label, after the format's sign for a comment.
    std::string legend(std::string_view sign) const;

    std::vector<const Finding*> rules;
    std::vector<Declared> arrays;
    std::map<std::string, std::string> labels; ///< With their identifiers.
    std::map<std::size_t, std::string> names;  ///< For each column that they read, an identifier.

private:
    void giveNames(const Result& result, const RowList& used);
};

} // namespace fenceline
