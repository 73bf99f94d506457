#pragma once

#include "engine/model/expression.h"
#include "engine/model/form.h"

#include <optional>

// Ways to say one part of an expression with others.

namespace fenceline {

/// A function's domain or definition, with these in place of its columns.
Expression substituted(const Expression& tree, std::span<const Expression> operands);

/// A total, a test for a multiple or a list of values as arithmetic and comparisons. Any other part, and a
/// list of a column's labels, stays as it is.
Expression expanded(Expression part);

/// A number or a truth in its place, if all of its operands are numbers.
Expression folded(Expression part);

/// Such a power is a short product, or one over it.
bool isWholePower(const Expression& part);

/// A label of a number or a date as that value. Nothing if it is none.
std::optional<Expression> valueOfLabel(std::string_view label, ValueType type);

/// form + constant, in the order in which it reads best.
Expression expressionOf(const Form& form, double constant = 0);

} // namespace fenceline
