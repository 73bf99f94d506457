#pragma once

#include "engine/model/law_text.h"
#include "engine/result/result.h"
#include "engine/solve/law_variables.h"

#include <map>

namespace fenceline {

/// How one language says that a row keeps a law's tests. The defaults are those of most.
struct Logic {
    using Texts = std::vector<std::string>;
    struct Connective {
        std::string_view open, separator, close;
    };

    const CodedTable* table = nullptr;
    std::function<std::string(const Expression&)> value;
    /// That the column has a value to compute with. Empty if it always has.
    std::function<std::string(std::size_t)> isKnown;
    std::function<std::string(std::size_t)> isBlank;
    /// Whatever the test's relation.
    std::function<std::string(const Test&)> isAmong;
    // Of arrays: a cell of labels, with the label "" for a blank, and such a label.
    std::function<std::string(std::size_t)> labelIn;
    std::function<std::string(const std::string&)> label;

    Connective all{"(", " and ", ")"};
    std::string_view negation = "not ({})";
    std::string_view implication = "(not ({}) or {})";
    std::string_view comparison = "{0} {1} {2}";
    std::string_view operation = "({0} {1} {2})";
    std::string_view group = "({})";
    std::string_view equal = "=";
    std::string_view absolute = "abs({})";
    std::string_view choice = "({1} if {0} else {2})";
    std::string_view rounded = "round({})";

    std::string keeps(const Law& law) const;
    std::string keeps(const IndexedRule& rule) const;
    std::string allOf(Texts parts) const;
    /// The consequence alone if there is no condition.
    std::string implied(const Texts& conditions, const std::string& consequence) const;

private:
    Texts guardsOf(const Test& test) const;
    std::string truthOf(const Test& test) const;
    std::string compared(const Test& test) const;
};

/// With what is the same for all solvers filled in. The variables must outlive it.
Logic solverLogic(const LawVariables& all, const Result& result, std::string_view negation);
/// A member, or else the value as that logic writes it. Nothing for a label that a number cannot have.
std::optional<std::string> literalOf(const LawVariables::Variable& variable, const std::string& label,
                                     const Logic& logic);

/// A label of a number or a date as that value. Nothing if it is none.
std::optional<Expression> valueOfLabel(std::string_view label, ColumnType type);

/// What an export's reader makes of a cell with this label. See Column::labelText().
std::string labelAsRead(std::string_view label, const Conventions& conventions);

/// With commas between them, and in lines of a readable length that start with this indent.
std::string wrappedList(std::span<const std::string> items, std::string_view indent);

/// The names of the result's columns, and after them those of the other columns of its laws.
class LawColumns {
public:
    explicit LawColumns(const Result& result);

    /// Takes a column of the table.
    std::size_t placeOf(std::size_t column) const;

    std::vector<ModelColumn> fields;
    std::vector<std::string> names;
    std::vector<std::size_t> positions; ///< In the table.
    std::vector<std::size_t> used;      ///< The columns of the table that the laws read.
    RowList read;                       ///< The places here of those, and of those that a constraint reads.

private:
    std::map<std::size_t, std::size_t> places_;
};

} // namespace fenceline
