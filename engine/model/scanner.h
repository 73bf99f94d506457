#pragma once

#include "engine/base/error.h"
#include "engine/model/expression.h"

#include <optional>
#include <string_view>

namespace fenceline {

/// A mistake in typed text, and the bytes where it lies.
class ParseError : public Error {
public:
    ParseError(const std::string& problem, std::size_t first, std::size_t count)
        : Error("At character {}: {}.", first + 1, problem), cause(problem + '.'), position(first),
          length(count) {}

    std::string cause;
    std::size_t position;
    std::size_t length;
};

/// Brackets inside one another, which the parsers follow by recursion.
inline constexpr int deepestNesting = 50;

/// Takes typed text apart, a token at a time. A copy of it looks ahead.
class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text), rest_(text) {}

    /// Of the next token.
    std::size_t position();
    /// What was taken since then.
    std::string_view since(std::size_t start) const;

    std::string_view typed(std::size_t start, std::size_t length) const {
        return text_.substr(start, length);
    }

    bool take(std::initializer_list<std::string_view> spellings);
    /// Only a whole word without quotes, in any letter case.
    bool takeWord(std::string_view word);
    bool takeEnd() { return take({";", "\n"}) || isDone(); }
    /// Of the form 2026-03-09, perhaps with a T and a time. As days since 1970.
    std::optional<double> takeDate();
    double number();
    std::optional<Relation> takeRelation();
    /// A word, or anything in double quotes. One that may start a range ends before two points.
    std::string name(bool mayStartRange = false);
    void close();

    bool isDone() { return position() == text_.size(); }
    /// Whether the rest of the statement has something like x[i].
    bool hasElement() const;
    /// Whether it goes on to list a parameter of this name, as in `with weight = [2, 3]`.
    bool hasParameter(std::string_view name) const;
    bool atNumber();
    bool atName();
    bool at(std::string_view spelling) const { return Scanner(*this).take({spelling}); }
    bool atWord(std::string_view word) const { return Scanner(*this).takeWord(word); }

    [[noreturn]] void expect(std::string_view wanted);
    /// Blames what was taken since `start`.
    [[noreturn]] void fail(const std::string& problem, std::size_t start) const;

private:
    std::string_view text_;
    std::string_view rest_;
};

} // namespace fenceline
