#pragma once

#include "engine/model/constraint.h"

#include <functional>
#include <optional>
#include <string>

namespace fenceline {

using Names = std::span<const std::string>;

/// Whether the byte can be part of a name that needs no quotes.
bool isNameCharacter(char character);

bool startsLikeNumber(std::string_view text);
bool startsLikeName(std::string_view text);

/// Letter case only matters between names that differ in nothing else.
std::optional<std::size_t> findName(Names names, std::string_view name);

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

/// "x0 + 2*x1", with quotes where a name needs them.
std::string formText(const Form& form, Names names);

/// " + 5" or " - 5" to follow a sum, or nothing for 0.
std::string constantText(double constant, const std::function<std::string(double)>& literal);

/// "maximise strength - 0.1*cement"
std::string objectiveText(const Objective& objective, Names names);

} // namespace fenceline
