#pragma once

#include "engine/model/constraint.h"

#include <functional>
#include <string>

namespace fenceline {

using Names = std::span<const std::string>;

/// Whether the byte can be part of a name that needs no quotes.
bool isNameCharacter(char character);

bool startsLikeNumber(std::string_view text);

/// The name as it stands in a constraint: bare if it is one word, otherwise in double quotes.
std::string quotedName(const std::string& name);

using TermWriter = std::function<std::string(double size, std::size_t column)>;

/// Joins terms with their signs. The writer gets each coefficient without its sign.
std::string sumText(const Form& form, const TermWriter& writeTerm);

/// "x0 + 2*x1", with the names as they are given.
std::string sumText(const Form& form, Names names);

/// The two sides of a comparison.
struct Comparison {
    Form left;
    std::string_view relation; ///< "<=", ">=" or "="
    Form right;                ///< When empty, the right side is the constant.
    double constant = 0;
};

/// One comparison for an equality or a single bound, and two for a band. Terms compared with zero are moved
/// so that they are all positive: LOW <= CLOSE.
std::vector<Comparison> comparisons(const Constraint& constraint);

/// As a person would write it: "LOW <= CLOSE", "Men + Women = Total", "0 <= hum <= 1".
std::string constraintText(const Constraint& constraint, Names names);

} // namespace fenceline
