#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace fenceline {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

enum class Primitive : std::uint8_t { Square, Product, Sin, Exp, Log, Sqrt, Reciprocal, Sigmoid };

/// As options and typed constraints spell them.
inline constexpr std::array<std::string_view, 8> primitiveNames{"square", "product", "sin",        "exp",
                                                                "log",    "sqrt",    "reciprocal", "sigmoid"};

struct Curve;

/// A multiple of a column or, in a curved term, of a curve.
struct Term {
    static constexpr std::size_t noColumn = SIZE_MAX;

    std::size_t column = 0;
    double coefficient = 0;
    std::shared_ptr<const Curve> curve;

    /// The same but for the coefficient.
    bool isLike(const Term& other) const;
    bool operator==(const Term& other) const { return coefficient == other.coefficient && isLike(other); }
};

/// A sum of terms with no zero coefficient: columns in their order, then curves.
using Form = std::vector<Term>;

/// form + offset
struct Argument {
    Form form;
    double offset = 0;

    /// Whether it is one column or one curve, with no factor and no offset.
    bool isOneTerm() const { return form.size() == 1 && form[0].coefficient == 1 && offset == 0; }
    bool operator==(const Argument&) const = default;
};

struct Curve {
    Primitive primitive = Primitive::Square;
    Argument first;
    Argument second; ///< Only a product has one.

    bool operator==(const Curve&) const = default;
};

Term curvedTerm(Curve curve, double coefficient = 1);
/// Whether the primitive needs its argument to keep clear of 0.
bool isPartial(Primitive primitive);

/// The form with these coefficients, one for each column.
Form formOf(std::span<const double> coefficients);
Form negated(Form form);
/// form + factor * other
Form plus(Form form, const Form& other, double factor = 1);

bool isLinear(const Form& form);
/// Those inside its curves too, in order.
std::vector<std::size_t> columnsOf(const Form& form);
Form withColumns(Form form, const std::function<std::size_t(std::size_t)>& renumber);

// Where a curve is not defined, the value is NaN.
double apply(Primitive primitive, double first, double second);
double valueAt(const Form& form, std::span<const double> point);
/// Fills in the values for the rows from this one on. Each pointer is to a column's cells.
void evaluate(const Form& form, std::span<const double* const> columns, std::size_t firstRow,
              std::span<double> values);

} // namespace fenceline
