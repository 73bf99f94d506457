#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace fenceline {

/// A date is its days since 1970, and a truth is 1 or 0, so both can stand where a number does.
enum class ValueType : std::uint8_t { Number, Date, Text, Truth };

enum class Relation : std::uint8_t { Less, AtMost, Equal, AtLeast, More, Unequal };

/// Projects save these by number.
enum class Operation : std::uint8_t {
    Number,
    Label,
    Index,   ///< Of a loop.
    Element, ///< Of an array or a parameter, by name. With no index, it is a plain column.
    Column,
    List,
    Add,
    Multiply,
    Total,      ///< Of columns. As in a spreadsheet's, a blank counts as 0.
    Call,       ///< Of a function.
    Window,     ///< A function across rows: its value, a list of its groups, and a list of its order.
    OtherSheet, ///< A column of the sheet that it names. Its operand is a label with the column's name.
    Lookup,     ///< A column, and then the keys and the values of another sheet.
    Choice,     ///< if, then, else
    Compare,    ///< Two sides, or three.
    Among,      ///< A value, and then those that it may have.
    Blank,      ///< Text where a number belongs is not blank,
    Known,      ///< and is not known either.
    Multiple,   ///< A value and its step.
    Not,
    And,
    Or,
    Implies,
    // A loop has its body, then its filter, and then an index for each of its ranges, with the two ends.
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

struct Function;

/// Whatever can be typed. Its value is NaN, which is neither true nor false, where it needs a blank cell or a
/// function that is not defined.
struct Expression {
    Operation operation = Operation::Number;
    ValueType type = ValueType::Number;
    /// Of a comparison. The other tests of one value have just equal, or unequal for their opposite.
    Relation relation = Relation::Equal;
    Relation secondRelation = Relation::Equal; ///< Between the second side and a third.
    /// The sum that it is part of subtracts it, the product divides by it, or the order descends by it.
    bool isInverse = false;
    bool isRelative = false; ///< The tolerance is a percentage of the right side.
    bool isQuoted = false;   ///< An element's name is then the table's, if the table has it.
    double number = 0;       ///< A label has its labelNumber(), and a circuit its first index.
    std::size_t column = 0;
    std::vector<Expression> operands;
    const Function* function = nullptr;
    double tolerance = 0;
    std::string name;
    std::uint32_t position = 0; ///< With the length: where it was typed.
    std::uint32_t length = 0;

    static Expression ofNumber(double value) { return {.number = value}; }
    static Expression ofDate(double days) { return {.type = ValueType::Date, .number = days}; }
    static Expression ofTruth(bool isTrue) {
        return {.type = ValueType::Truth, .number = isTrue ? 1.0 : 0.0};
    }
    static Expression ofLabel(std::string text);
    static Expression ofColumn(std::size_t index, ValueType type = ValueType::Number) {
        return {.operation = Operation::Column, .type = type, .column = index};
    }
    /// A lone operand of a sum, a product, `and` or `or` stands for itself.
    static Expression of(Operation operation, std::vector<Expression> operands);
    static Expression call(const Function& function, std::vector<Expression> operands);
    static Expression comparison(Expression left, Relation relation, Expression right);
    static Expression among(std::size_t column, std::span<const std::string> labels);
    static Expression blank(std::size_t column);

    Expression inverse() const;
    /// True where it is false.
    Expression negated() const;

    const Expression& left() const { return operands.front(); }
    const Expression& right() const { return operands.back(); }
    /// Between this side of a comparison and the one before.
    Relation relationAt(std::size_t side) const { return side == 1 ? relation : secondRelation; }

    bool is(Operation wanted) const { return operation == wanted; }
    bool isColumn() const { return is(Operation::Column); }
    bool isLoop() const { return operation >= Operation::Sum; }
    bool isNegated() const { return relation == Relation::Unequal; }
    bool calls(std::string_view functionName) const;
    /// It gives one column from others.
    bool isFormula() const;
    /// It says that two columns are blank in the same rows.
    bool tiesBlanks() const;
    /// Doubles may be a little off in this test.
    bool computes() const;

    /// Whether it or any part of it is so.
    bool has(const std::function<bool(const Expression&)>& isSo) const;
    bool has(Operation wanted) const;
    /// Itself and then each of its parts, in the order in which they are written.
    void forEachPart(const std::function<void(const Expression&)>& visit) const;
    /// Each of its parts, and then itself.
    void changeEachPart(const std::function<void(Expression&)>& change);

    /// By structure alone, and not by where it was typed or what type its columns had.
    bool operator==(const Expression& other) const;
};

/// Two labels are all but certain to differ in this, and from any number that a table has.
double labelNumber(std::string_view label);

/// Each once, in the order in which they are written.
std::vector<std::size_t> columnsOf(std::span<const Expression> expressions);
inline std::vector<std::size_t> columnsOf(const Expression& expression) {
    return columnsOf(std::span(&expression, 1));
}

/// Whether one about a table's columns, as a file has it, has all of its parts.
bool isWellFormed(const Expression& expression);

} // namespace fenceline
