#pragma once

#include "engine/model/constraint.h"
#include "engine/model/number.h"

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

inline bool isCapital(char character) {
    return character >= 'A' && character <= 'Z';
}

/// The same but for the case of ASCII letters.
bool isAlike(std::string_view first, std::string_view second);

/// Of ASCII letters.
std::string inLowerCase(std::string_view text);

/// What tells a label from others: its text, but programs differ in the letter case of true and false.
inline std::string_view labelKey(std::string_view label) {
    if (label.size() == 4 && (label[0] | 0x20) == 't' && isAlike(label, "true"))
        return "true";
    return label.size() == 5 && (label[0] | 0x20) == 'f' && isAlike(label, "false") ? "false" : label;
}

/// With each accent joined to its letter, as most programs write it. Nothing if it is so already.
std::optional<std::string> composed(std::string_view text);

/// In lower case: "order" and "id" from "Order ID", "order_id" or "orderId".
std::vector<std::string> wordsOf(std::string_view name);

/// Letter case only matters between names that differ in nothing else.
std::optional<std::size_t> findName(Names names, std::string_view name);

/// The same for many names, without a pass over all for each.
std::vector<std::optional<std::size_t>> findNames(Names names, Names wanted);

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
