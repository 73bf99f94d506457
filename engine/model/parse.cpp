#include "engine/model/parse.h"

#include "engine/error.h"
#include "engine/model/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace fenceline {
namespace {

struct Sum {
    std::vector<double> coefficients;
    double constant = 0;
};

class Parser {
public:
    explicit Parser(std::string_view text) : text_(text), rest_(text) {}

    NamedConstraints parse() {
        while (skipSpaces(), !rest_.empty())
            if (!takeEnd())
                statement();
        if (typed_.constraints.empty())
            fail("a constraint");
        return std::move(typed_);
    }

private:
    void statement() {
        Sum left = sum();
        do {
            const bool below = take("<=") || take("<");
            const bool above = !below && (take(">=") || take(">"));
            if (!below && !above && !take("==") && !take("="))
                fail("<=, >= or =");
            Sum right = sum();
            compare(left, right, below, above);
            left = std::move(right);
        } while (!takeEnd());
    }

    void compare(Sum left, const Sum& right, bool below, bool above) {
        left.coefficients.resize(typed_.names.size());
        for (std::size_t column = 0; column < right.coefficients.size(); ++column)
            left.coefficients[column] -= right.coefficients[column];
        const double bound = right.constant - left.constant;
        const Form form = formOf(left.coefficients);
        if (form.empty())
            fail("a name in the comparison");
        typed_.constraints.push_back(upright({form, below ? -infinity : bound, above ? infinity : bound}));
    }

    Sum sum() {
        Sum total;
        for (bool first = true;; first = false) {
            const bool minus = take("-");
            if (!minus && !take("+") && !first)
                return total;
            addTerm(total, minus ? -1 : 1);
        }
    }

    void addTerm(Sum& total, double factor) {
        skipSpaces();
        if (startsLikeNumber(rest_)) {
            factor *= number();
            if (!take("*") && !atName()) {
                total.constant += factor;
                return;
            }
        }
        const std::size_t column = name();
        total.coefficients.resize(typed_.names.size());
        total.coefficients[column] += factor;
    }

    double number() {
        double value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc())
            fail("a number");
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    std::size_t name() {
        if (!atName() || startsLikeNumber(rest_))
            fail("a number or a name");
        std::string word;
        while (rest_.starts_with('"')) {
            const std::size_t close = rest_.find('"', 1);
            if (close == std::string_view::npos)
                fail("a name with a closing quote");
            word += rest_.substr(1, close - 1);
            rest_.remove_prefix(close + 1);
            if (rest_.starts_with('"'))
                word += '"';
        }
        if (word.empty()) {
            word.assign(rest_.begin(), std::ranges::find_if_not(rest_, isNameCharacter));
            rest_.remove_prefix(word.size());
        }
        const auto column = std::ranges::find(typed_.names, word) - typed_.names.begin();
        if (column == std::ssize(typed_.names))
            typed_.names.push_back(word);
        return column;
    }

    bool atName() {
        skipSpaces();
        return !rest_.empty() && (rest_[0] == '"' || isNameCharacter(rest_[0]));
    }
    bool takeEnd() { return take(";") || take("\n") || rest_.empty(); }
    bool take(std::string_view token) {
        skipSpaces();
        const bool found = rest_.starts_with(token);
        rest_.remove_prefix(found ? token.size() : 0);
        return found;
    }
    void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r"), rest_.size())); }

    [[noreturn]] void fail(std::string_view expected) const {
        throw Error("Expected {} at character {} of the constraints.", expected,
                    text_.size() - rest_.size() + 1);
    }

    std::string_view text_;
    std::string_view rest_;
    NamedConstraints typed_;
};

} // namespace

NamedConstraints parseConstraints(std::string_view text) {
    return Parser(text).parse();
}

} // namespace fenceline
