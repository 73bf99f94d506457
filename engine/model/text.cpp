#include "engine/model/text.h"

#include "engine/model/law_text.h"
#include "engine/model/rewrite.h"

#include <fmt/format.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

namespace fenceline {
namespace {

char lowered(char character) {
    return isCapital(character) ? static_cast<char>(character - 'A' + 'a') : character;
}

Comparison compare(const Form& form, std::string_view relation, double constant) {
    Form plus;
    Form minus;
    for (const Term& term : form)
        (term.coefficient > 0 ? plus : minus)
            .push_back({term.column, std::abs(term.coefficient), term.curve});
    if (constant != 0 || plus.empty() || minus.empty())
        return {form, relation, {}, constant};
    if (relation == ">=")
        return {minus, "<=", plus};
    return {plus, relation, minus};
}

} // namespace

bool isNameCharacter(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return byte >= 0x80 || byte == '_' || byte == '.' || std::isalnum(byte) != 0;
}

bool startsLikeNumber(std::string_view text) {
    return text.substr(0, 1).find_first_of(".0123456789") == 0;
}

bool startsLikeName(std::string_view text) {
    const auto isFirst = [&](std::string_view sign) { return text.starts_with(sign); };
    return !text.empty() && isNameCharacter(text[0]) && !startsLikeNumber(text) && !isFirst("≤") &&
           !isFirst("≥") && !isFirst("≠") && !isFirst("−");
}

bool isAlike(std::string_view first, std::string_view second) {
    return std::ranges::equal(first, second, {}, lowered, lowered);
}

std::string inLowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowered);
    return lower;
}

std::optional<std::string> composed(std::string_view text) {
    // The first accent is U+0300.
    if (std::ranges::none_of(text, [](unsigned char each) { return each >= 0xCC; }))
        return std::nullopt;
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normaliser = icu::Normalizer2::getNFCInstance(status);
    const icu::StringPiece piece(text.data(), static_cast<std::int32_t>(text.size()));
    if (normaliser->isNormalizedUTF8(piece, status) != 0)
        return std::nullopt;
    std::string joined;
    icu::StringByteSink<std::string> sink(&joined);
    normaliser->normalizeUTF8(0, piece, sink, nullptr, status);
    return joined;
}

std::vector<std::string> wordsOf(std::string_view name) {
    std::vector<std::string> words;
    unsigned char before = ' ';
    const auto isPart = [](unsigned char each) { return each >= 0x80 || std::isalnum(each) != 0; };
    for (const unsigned char character : name) {
        if (isPart(character) &&
            (!isPart(before) || (std::islower(before) != 0 && std::isupper(character) != 0)))
            words.emplace_back();
        if (isPart(character))
            words.back() += lowered(static_cast<char>(character));
        before = character;
    }
    return words;
}

std::optional<std::size_t> findName(Names names, std::string_view name) {
    const auto isLikeName = [name](std::string_view other) { return isAlike(name, other); };
    auto found = std::ranges::find(names, name);
    if (found == names.end() && std::ranges::count_if(names, isLikeName) == 1)
        found = std::ranges::find_if(names, isLikeName);
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::vector<std::optional<std::size_t>> findNames(Names names, Names wanted) {
    std::map<std::string_view, std::size_t> places;
    for (std::size_t place = 0; place < names.size(); ++place)
        places.emplace(names[place], place);
    std::vector<std::optional<std::size_t>> found;
    for (const std::string& name : wanted)
        found.push_back(places.contains(name) ? places[name] : findName(names, name));
    return found;
}

std::string quotedName(const std::string& name) {
    const bool isWord = startsLikeName(name) && std::ranges::all_of(name, isNameCharacter);
    return isWord ? name : inQuotes(name);
}

std::string inQuotes(std::string_view text) {
    std::string quoted = "\"";
    for (const char character : text)
        quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

std::vector<Comparison> comparisons(const Constraint& constraint) {
    if (constraint.isEquality())
        return {compare(constraint.form, "=", constraint.upper)};
    std::vector<Comparison> all;
    if (constraint.lower > -infinity)
        all.push_back(compare(constraint.form, ">=", constraint.lower));
    if (constraint.upper < infinity)
        all.push_back(compare(constraint.form, "<=", constraint.upper));
    return all;
}

std::string formText(const Form& form, Names names) {
    return expressionText(expressionOf(form), names);
}

std::string objectiveText(const Objective& objective, Names names) {
    return (objective.maximises ? "maximise " : "minimise ") +
           expressionText(expressionOf(objective.form, objective.constant), names);
}

std::string constraintText(const Constraint& constraint, Names names) {
    const auto sum = [names](const Form& form) { return formText(form, names); };
    const std::string within =
        constraint.tolerance > 0 ? fmt::format(" (within {})", numberText(constraint.tolerance)) : "";
    const std::vector<Comparison> sides = comparisons(constraint);
    if (sides.size() == 2)
        return fmt::format("{} <= {} <= {}{}", numberText(constraint.lower), sum(constraint.form),
                           numberText(constraint.upper), within);
    const Comparison& only = sides.at(0);
    return fmt::format("{} {} {}{}", sum(only.left), only.relation,
                       only.right.empty() ? numberText(only.constant) : sum(only.right), within);
}

} // namespace fenceline
