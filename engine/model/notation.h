#pragma once

#include "engine/model/form.h"
#include "engine/model/number.h"

#include <array>

namespace fenceline {

/// How one language writes a sum.
struct Notation {
    /// For each primitive. {0} and {1} are its arguments, in brackets if they are sums, and {2} is the first
    /// without.
    using Patterns = std::array<std::string_view, 8>;
    static constexpr Patterns plainPatterns{"{0}^2",    "{0}*{1}",   "sin({2})", "exp({2})",
                                            "log({2})", "sqrt({2})", "1/{0}",    "sigmoid({2})"};

    std::vector<std::string> names;
    std::function<std::string(double)> number = numberText;
    Patterns patterns = plainPatterns;
    std::string_view times = "*";

    /// "x0 + 2*x1", and then the constant unless it is 0.
    std::string sum(const Form& form, double constant = 0) const;
    /// The term without its coefficient.
    std::string basis(const Term& term) const;
};

/// As options and typed constraints spell them.
inline constexpr std::array<std::string_view, 8> primitiveNames{"square", "product", "sin",        "exp",
                                                                "log",    "sqrt",    "reciprocal", "sigmoid"};

} // namespace fenceline
