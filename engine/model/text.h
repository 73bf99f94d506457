#pragma once

#include "engine/model/constraint.h"
#include "engine/model/notation.h"

#include <functional>
#include <optional>
#include <string>

namespace fenceline {

using Names = std::span<const std::string>;

/// Whether the byte can be part of a name that needs no quotes.
bool isNameCharacter(char character);

bool startsLikeNumber(std::string_view text);
bool startsLikeName(std::string_view text);

inline bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

/// Of ASCII.
inline bool isLetter(char character) {
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

/// The same but for the case of ASCII letters.
bool isAlike(std::string_view first, std::string_view second);

/// In lower case: "order" and "id" from "Order ID", "order_id" or "orderId".
std::vector<std::string> wordsOf(std::string_view name);

/// Letter case only matters between names that differ in nothing else.
std::optional<std::size_t> findName(Names names, std::string_view name);

/// The name as it stands in a constraint: bare if it is one word, otherwise in double quotes.
std::string quotedName(const std::string& name);

/// In double quotes, with any of its own doubled.
std::string inQuotes(std::string_view text);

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

/// "maximise strength - 0.1*cement"
std::string objectiveText(const Objective& objective, Names names);

} // namespace fenceline
