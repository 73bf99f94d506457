#pragma once

#include "engine/solve/array_variables.h"

namespace fenceline {

/// The rules over arrays as straight constraints on whole numbers, with the same solutions.
struct Linearised {
    struct Variable {
        std::string name;
        double low = 0;
        double high = 1;
    };
    struct Rule {
        const Finding* finding = nullptr;
        std::vector<Constraint> rows;
    };

    /// It starts with these, of which the first are the result's columns.
    Linearised(const Result& result, std::vector<Variable> known);

    std::vector<Variable> variables;
    std::vector<Rule> rules;
    std::string legend;
};

/// The result's columns, with the box that a rule over arrays may take them to be in.
std::vector<Linearised::Variable> boxOf(const Result& result);

/// No product of cells, quotient, remainder or circuit is.
bool isLinearisable(const IndexedRule& rule);

} // namespace fenceline
