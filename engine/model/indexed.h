#pragma once

#include "engine/model/cell_index.h"
#include "engine/model/law.h"
#include "engine/model/text.h"

#include <map>

// Rules over arrays, as they are written and as they apply to cells.

namespace fenceline {

enum class Operation : std::uint8_t {
    Number,
    Label,
    Index,
    Element, ///< Of an array or a parameter. With no index, it is a plain column.
    Add,
    Multiply,
    Divide,
    Modulo,
    Absolute,
    Compare, ///< A chain, in which each operand has its relation to the one before.
    Not,
    And,
    Or,
    Implies,
    // These run over indices.
    Sum,
    Count,
    Most,
    Least,
    AllDifferent,
    Circuit, ///< Each names the next index, and that makes one round through all.
    Lexical, ///< Of a comparison: its two sides as words, the one before the other.
    Forall,
    Exists,
};

/// What those from Sum on are called.
inline constexpr std::array<std::string_view, 9> loopNames{
    "sum", "count", "max", "min", "alldifferent", "circuit", "lex", "forall", "exists"};

struct Phrase {
    Operation operation = Operation::Number;
    double number = 0;
    std::string name;
    /// A loop has its body, then its filter, and then an index for each of its ranges, with the two ends.
    std::vector<Phrase> operands;
    Relation relation = Relation::Equal;
    bool isSubtracted = false;
    bool isQuoted = false; ///< Its name is then the table's, if the table has it.
};

struct Parameter {
    std::vector<std::size_t> shape;
    std::vector<double> values; ///< With the last index running fastest.
};

/// A phrase with its loops written out, and its constants worked out. A truth is 1 or 0.
struct Ground {
    Operation operation = Operation::Number;
    Relation relation = Relation::Equal;
    bool isSubtracted = false;
    bool isText = false;     ///< A label, or a cell that holds labels.
    std::uint32_t place = 0; ///< An element's column, or a label's place among the rule's.
    double number = 0;       ///< A label has its labelNumber(), and a circuit its first index.
    std::vector<Ground> operands;
};

struct IndexedRule {
    /// The rule for one value of its outer indices.
    struct Slice {
        Ground test;
        std::vector<std::size_t> columns;
        std::string indices; ///< "i = 2, j = 5"
    };

    Phrase phrase;
    std::map<std::string, Parameter> parameters;
    std::vector<Slice> slices;
    std::vector<std::string> labels;
    std::vector<std::size_t> columns; ///< In order.
    std::vector<Cell> cells;          ///< What each of them was when the rule was read.
};

/// Two labels are all but certain to differ in this, and from any number that a table has.
double labelNumber(std::string_view label);

/// How one language writes a phrase. The defaults are those that the parser reads.
struct Phrasing {
    /// Takes the name of an array or a parameter, or with no indices that of a column.
    std::function<std::string(const std::string&, bool hasIndices)> array =
        [](const std::string& name, bool /*hasIndices*/) { return quotedName(name); };
    std::function<std::string(const std::string&)> label = inQuotes;
    bool isMiniZinc = false;

    std::string text(const Phrase& phrase) const;
};

/// Whether it or any part of it is such.
bool hasPart(const Phrase& phrase, Operation operation);

/// As nested lists.
std::string parameterText(const Parameter& parameter);
std::string indexedText(const IndexedRule& rule);

} // namespace fenceline
