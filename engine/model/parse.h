#pragma once

#include "engine/model/grammar.h"

#include <map>

namespace fenceline {

struct NamedConstraints {
    std::vector<std::string> names; ///< In order of first use.
    std::vector<Constraint> constraints;
    std::vector<bool> whole; ///< For each name, where that is known.
    std::vector<Law> laws;
    /// The columns of the table that it was learned from. The laws are on these.
    std::vector<ModelColumn> fields;
    /// For each name in its MiniZinc model that is not "v_" and the word that it stands for, that word.
    std::map<std::string, std::string> miniZincWords;
    /// The columns of other sheets that its laws name, for a file that has no such sheet.
    Sheets sheets;

    /// Its place among the fields. One that is not there is added, as a column of numbers.
    std::size_t fieldOf(const std::string& name);
};

// These throw ParseError for text that they cannot take.

/// Reads constraints such as "0 <= x <= 5; (x + y)/2 >= 4*sin(y)", separated by semicolons or line breaks. It
/// reads whatever constraintText() writes.
NamedConstraints parseConstraints(std::string_view text);

/// The same, for these columns only. On those that are `whole`, x < 60 is x <= 59; elsewhere it is x <= 60.
std::vector<Constraint> parseConstraintsOn(Names columns, std::string_view text,
                                           const std::vector<bool>& whole = {});

/// Multiplies out a statement that only compares numbers, likewise. Two bounds on one sum are a band. A
/// strict bound on other numbers moves in by what `strictMargin` gives, if there is one.
std::vector<Constraint> constraintsOf(const Statement& statement, const std::vector<bool>& whole,
                                      const std::function<double(const Form&)>& strictMargin = {});

/// Reads a sum such as "strength - 0.1*cement". A leading "maximise" or "minimise" overrides `maximises`.
Objective parseObjective(Names columns, std::string_view text, bool maximises);

/// Reads what lawText() wrote.
Law parseLaw(std::span<const ModelColumn> columns, std::string_view text, const CellIndex* cells = nullptr,
             const Sheets* sheets = nullptr);

/// Whether a Form can hold it.
bool isSumOfTerms(const Expression& expression);

} // namespace fenceline
