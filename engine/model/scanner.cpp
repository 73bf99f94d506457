#include "engine/model/scanner.h"

#include "engine/model/dates.h"
#include "engine/model/text.h"

#include <algorithm>
#include <charconv>

namespace fenceline {

std::size_t Scanner::position() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r"), rest_.size()));
    return text_.size() - rest_.size();
}

std::string_view Scanner::since(std::size_t start) const {
    const std::string_view taken = text_.substr(start, text_.size() - rest_.size() - start);
    return taken.substr(0, taken.find_last_not_of(" \t\r") + 1);
}

bool Scanner::take(std::initializer_list<std::string_view> spellings) {
    position();
    const auto* found =
        std::ranges::find_if(spellings, [&](std::string_view each) { return rest_.starts_with(each); });
    rest_.remove_prefix(found == spellings.end() ? 0 : found->size());
    return found != spellings.end();
}

bool Scanner::takeWord(std::string_view word) {
    position();
    const bool isThere = isAlike(rest_.substr(0, word.size()), word) &&
                         (rest_.size() == word.size() || !isNameCharacter(rest_[word.size()]));
    rest_.remove_prefix(isThere ? word.size() : 0);
    return isThere;
}

std::optional<double> Scanner::takeDate() {
    const std::size_t start = position();
    constexpr std::string_view shape = "0000-00-00";
    if (!std::ranges::equal(rest_.substr(0, shape.size()), shape, {},
                            [](char each) { return isDigit(each) ? '0' : each; }))
        return std::nullopt;
    rest_.remove_prefix(shape.size());
    if (rest_.starts_with('T'))
        rest_.remove_prefix(std::min(rest_.find_first_not_of("0123456789:.", 1), rest_.size()));
    const std::optional<WrittenDate> date = parseDate(since(start));
    if (!date || std::isnan(date->days.back()))
        fail("There is no such date", start);
    return date->days.back();
}

std::optional<Relation> Scanner::takeRelation() {
    if (take({"!=", "≠", "<>"}))
        return Relation::Unequal;
    if (take({"<=", "=<", "≤"}))
        return Relation::AtMost;
    if (take({">=", "≥"}))
        return Relation::AtLeast;
    if (take({"<"}))
        return Relation::Less;
    if (take({">"}))
        return Relation::More;
    return take({"==", "="}) ? std::optional(Relation::Equal) : std::nullopt;
}

bool Scanner::hasElement() const {
    bool isQuoted = false;
    for (std::size_t place = 0;
         place < rest_.size() && (isQuoted || (rest_[place] != ';' && rest_[place] != '\n')); ++place) {
        if (!isQuoted && rest_[place] == '[' && place > 0 &&
            (isNameCharacter(rest_[place - 1]) || rest_[place - 1] == '"'))
            return true;
        isQuoted = isQuoted != (rest_[place] == '"');
    }
    return false;
}

bool Scanner::hasParameter(std::string_view name) const {
    const std::string_view statement = rest_.substr(0, rest_.find('\n'));
    for (std::size_t place = statement.find(name, statement.find("with ")); place != std::string_view::npos;
         place = statement.find(name, place + 1))
        if (Scanner after(statement.substr(place + name.size()));
            !isNameCharacter(statement[place - 1]) && after.take({"="}) && after.at("["))
            return true;
    return false;
}

double Scanner::number() {
    position();
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc() || !atNumber())
        expect("a number");
    const bool startsRange = end[-1] == '.' && end != rest_.data() + rest_.size() && *end == '.';
    rest_.remove_prefix(end - rest_.data() - (startsRange ? 1 : 0));
    return value;
}

std::string Scanner::name(bool mayStartRange) {
    if (!atName())
        expect("a number or a name");
    std::string word;
    if (!rest_.starts_with('"')) {
        word.assign(rest_.begin(), std::ranges::find_if_not(rest_, isNameCharacter));
        word.resize(mayStartRange ? std::min(word.size(), word.find("..")) : word.size());
        rest_.remove_prefix(word.size());
        return word;
    }
    while (rest_.starts_with('"')) {
        const std::size_t closing = rest_.find('"', 1);
        if (closing == std::string_view::npos)
            expect("a name with a closing quote");
        word += rest_.substr(1, closing - 1);
        rest_.remove_prefix(closing + 1);
        if (rest_.starts_with('"'))
            word += '"';
    }
    return word;
}

void Scanner::close() {
    if (!take({")"}))
        expect("a closing bracket");
}

bool Scanner::atNumber() {
    position();
    return startsLikeNumber(rest_);
}

bool Scanner::atName() {
    position();
    return rest_.starts_with('"') || startsLikeName(rest_);
}

void Scanner::expect(std::string_view wanted) {
    const std::size_t start = position();
    if (rest_.size() > 1 && rest_[0] == ',' && isDigit(rest_[1]))
        throw ParseError("Numbers take a decimal point, and no commas", start, 1);
    throw ParseError(fmt::format("Expected {}", wanted), start, rest_.size());
}

void Scanner::fail(const std::string& problem, std::size_t start) const {
    throw ParseError(problem, start, since(start).size());
}

} // namespace fenceline
