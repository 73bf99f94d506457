#pragma once

#include "engine/model/grammar.h"

namespace fenceline {

/// Reads expressions, gives their parts their types, and throws ParseError where those do not fit.
class ExpressionParser : public Scanner {
public:
    ExpressionParser(Scanner scanner, Vocabulary& vocabulary);

    Expression expression();
    /// With no comparison or logic outside brackets.
    Expression sum();

    /// The same, if it can stand where this type is wanted.
    Expression as(ValueType wanted, Expression part) const;
    /// Whole, and of up to nine digits.
    double wholeNumber();
    bool takeVerb() { return takeWord("is") || takeWord("are"); }
    bool atUnique() const;

    /// Names are then those of arrays, parameters and indices, and numbers are whole.
    bool isOverArrays = false;

private:
    using Expressions = std::vector<Expression>;

    Expression joined(Operation operation);
    Expression negation();
    Expression test();
    Expression properties(const Expressions& subjects);
    Expression among(Expression subject);
    Expression chain(Expression first);
    Expression compared(Expression left, Relation relation, Expression right) const;
    bool atLabelFor(const Expression& left) const;
    Expression label();

    Expression product();
    bool atFactor();
    Expression factor();
    Expression atom();
    Expression bracketed();
    Expression conditional();
    Expression named();
    Expression element(std::string word, bool isQuoted);
    Expression column(const std::string& word, bool isQuoted, std::size_t start);

    bool atOtherSheet() const;
    Expression otherSheet();
    Expression lookup();

    Expression total();
    Expression call(std::string_view word, std::size_t start);
    Expressions window(const Function& function);
    Expression checked(const Function& function, Expressions operands, std::size_t start) const;
    Expression loop(Operation operation);

    Expression nested(Expression (ExpressionParser::*read)());
    bool atKeyword(std::string_view word) const;
    bool takeMinus() { return !at("->") && take({"-", "−"}); }
    ValueType typeOf(std::size_t column) const;
    Expression placed(Expression part, std::size_t start) const;
    [[noreturn]] void failAtName(const std::string& word, std::size_t start, std::size_t length) const;

    Vocabulary& vocabulary_;
    bool takesNewNames_;
    bool takesDates_;
    std::vector<std::string> indices_;
    int depth_ = 0;
};

[[noreturn]] void blame(const std::string& problem, const Expression& first, const Expression& last);

} // namespace fenceline
