#pragma once

#include "engine/model/expression.h"
#include "engine/model/number.h"

#include <map>

namespace fenceline {

/// The higher, the tighter it binds.
enum class Rank : std::uint8_t { Conditional, Or, And, Not, Compare, Add, Multiply, Power, Atom };

/// How a dialect spells one operation or function.
struct Pattern {
    /// With {0}, {1} and so on for the operands or, if there is a separator, with {} for all of them.
    std::string_view text;
    std::string_view separator;
    Rank rank = Rank::Atom;
    Rank inner = Rank::Conditional; ///< An operand that binds less tightly gets brackets.
};

/// By keyOf(). Sums and products are written with + - * / unless it has "+" and "*", and "-" and "/" for the
/// inverse of one operand.
using Dialect = std::map<std::string_view, Pattern>;

/// A function's name, a relation's sign, "and", "or", "not", "implies", "if", "true", "false" or "null".
/// Texts are compared by "same".
std::string_view keyOf(const Expression& part);

inline constexpr std::array<std::string_view, 6> relationSigns{"<", "<=", "=", ">=", ">", "!="};
/// What the operations from Sum on are called.
inline constexpr std::array<std::string_view, 9> loopNames{
    "sum", "count", "max", "min", "alldifferent", "circuit", "lex", "forall", "exists"};

struct Printed {
    std::string text;
    Rank rank = Rank::Atom;
};

/// Writes an expression in a dialect that has all of its parts.
struct Printer {
    const Dialect& dialect;
    /// Is asked first about each part. It must write the columns and the labels.
    std::function<std::optional<Printed>(const Expression&, const Printer&)> own;
    std::function<std::string(double)> number = numberText;

    /// In brackets if it binds less tightly than that.
    std::string operator()(const Expression& part, Rank least = Rank::Conditional) const;
    std::string joined(std::span<const Expression> parts, std::string_view separator,
                       Rank least = Rank::Conditional) const;
    /// Of a loop, with its filter: "i in 1..9 where i != 2".
    std::string ranges(const Expression& loop) const;

private:
    Printed printed(const Expression& part) const;
    Printed arithmetic(const Expression& whole) const;
    Printed spelled(const Pattern& pattern, std::span<const Expression> operands) const;
};

} // namespace fenceline
