#pragma once

#include "engine/model/form.h"

#include <optional>
#include <string>

namespace fenceline {

/// Arithmetic as it is written. A date is its days since 1970.
struct Expression {
    /// In a total, as in a spreadsheet's, a blank counts as 0.
    enum class Type : std::uint8_t { Number, Date, Column, Sum, Product, Total, Call };

    Type type = Type::Number;
    double number = 0;
    std::size_t column = 0;
    std::vector<Expression> operands;
    bool isInverse = false; ///< The sum that it is part of subtracts it, or the product divides by it.
    Primitive function = Primitive::Square;
    std::size_t position = 0; ///< With the length: where it was typed.
    std::size_t length = 0;

    static Expression ofNumber(double value) { return {.number = value}; }
    static Expression ofColumn(std::size_t index) { return {.type = Type::Column, .column = index}; }
    /// A lone operand stands for itself.
    static Expression of(Type type, std::vector<Expression> operands);
    Expression inverse() const;

    bool isColumn() const { return type == Type::Column; }
    /// Whether it or any part of it is so.
    bool has(const std::function<bool(const Expression&)>& isSo) const;
};

enum class Relation : std::uint8_t { Less, AtMost, Equal, AtLeast, More, Unequal };

struct IndexedRule;

/// Something that is true or false of a row. All but a test for a blank are neither where they need a blank
/// cell, or divide by 0.
struct Test {
    enum class Type : std::uint8_t { Comparison, Among, Blank, Multiple, Indexed };

    Type type = Type::Comparison;
    Expression left;                     ///< Unless it is a comparison, just a column.
    Relation relation = Relation::Equal; ///< Likewise, just equal or unequal.
    Expression right;                    ///< Of a multiple, the step.
    std::vector<std::string> labels;
    double tolerance = 0;
    bool isRelative = false;                    ///< The tolerance is a percentage of the right side.
    std::shared_ptr<const IndexedRule> indexed; ///< Such a test is all of its law.

    static Test over(std::shared_ptr<const IndexedRule> rule);
    static Test comparison(Expression left, Relation relation, Expression right);
    static Test among(std::size_t column, std::vector<std::string> labels);
    static Test blank(std::size_t column);
    Test negated() const;

    bool isNegated() const { return relation == Relation::Unequal; }
    /// It gives one column from others.
    bool isFormula() const;
    /// Doubles may be a little off in it.
    bool computes() const;
};

/// A statement about a table. Unlike a Constraint it may be about any column, and is no shape in space.
struct Law {
    enum class Type : std::uint8_t { Tests, Lookup, Key };

    Type type = Type::Tests;
    std::vector<Test> conditions; ///< It applies to the rows where all of these are true.
    std::vector<Test> tests;      ///< A row breaks it if one of these is false.
    std::vector<std::size_t> key;
    std::size_t value = 0;            ///< The column that the key of a lookup determines.
    std::vector<std::string> entries; ///< The labels of each known key, and then of its value.

    static Law of(std::vector<Test> tests, std::vector<Test> conditions = {});
    static Law ofKey(std::vector<std::size_t> key);
    static Law ofLookup(std::vector<std::size_t> key, std::size_t value);

    /// Null unless it is a rule over arrays.
    const IndexedRule* overArrays() const { return tests.empty() ? nullptr : tests[0].indexed.get(); }
    bool isFormula() const { return conditions.empty() && tests.size() == 1 && tests[0].isFormula(); }
    /// It says of each of its columns something that needs no other.
    bool isAboutSingleColumns() const;
};

inline constexpr std::size_t widestKey = 2;

/// Whether a law from a file has all of its parts, within this many columns.
bool isWellFormed(const Law& law, std::size_t width);

// Each once, in the order in which they are written.
std::vector<std::size_t> columnsOf(const Expression& expression);
std::vector<std::size_t> columnsOf(const Test& test);
std::vector<std::size_t> columnsOf(const Law& law);

} // namespace fenceline
