#include "engine/model/parse.h"

#include "engine/model/number.h"
#include "engine/model/sum.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fenceline {
namespace {

constexpr int deepestNesting = 50;
constexpr std::size_t mostNames = 1000;

enum class Relation : std::uint8_t { Less, AtMost, Equal, AtLeast, More };

/// The one that shares most pairs of neighbouring letters with the word.
const std::string& closestName(Names names, std::string_view word) {
    return *std::ranges::max_element(names, {}, [word](const std::string& name) {
        double shared = 0;
        for (std::size_t place = 0; place + 1 < word.size(); ++place)
            shared += name.find(word.substr(place, 2)) == std::string::npos ? 0 : 1;
        return (shared + (name.starts_with(word.substr(0, 1)) ? 1 : 0)) /
               static_cast<double>(name.size() + word.size());
    });
}

class Parser {
public:
    /// With no columns given, every new name makes one.
    Parser(std::string_view text, Names columns)
        : names(columns.begin(), columns.end()), text_(text), rest_(text), takesNewNames_(columns.empty()) {}

    std::vector<std::string> names;
    std::vector<bool> whole;

    std::vector<Constraint> constraints() {
        std::vector<Constraint> all;
        while (skipSpaces(), !rest_.empty())
            if (!takeEnd())
                std::ranges::copy(statement(), std::back_inserter(all));
        if (all.empty())
            expect("a constraint");
        return all;
    }

    Objective objective(bool maximises) {
        if (take({"maximise ", "maximize ", "Maximise ", "Maximize "}))
            maximises = true;
        else if (take({"minimise ", "minimize ", "Minimise ", "Minimize "}))
            maximises = false;
        const Sum typed = sum();
        if (skipSpaces(), !rest_.empty())
            expect("+, - or the end");
        if (typed.isNumber())
            fail("Expected a name in the objective", 0);
        const auto [form, constant] = typed.argument();
        return {form, constant, maximises};
    }

private:
    /// A chain of comparisons. Two on the same sum are one band.
    std::vector<Constraint> statement() {
        const std::size_t start = position();
        std::vector<Constraint> chain;
        Sum left = sum();
        for (auto relation = takeRelation(); relation; relation = takeRelation()) {
            const Sum right = sum();
            const Sum difference = inRange(left.minus(right), start);
            if (difference.isNumber())
                fail("Expected a name that does not cancel out", start);
            double bound = 0 - difference.constant();
            if (relation == Relation::Less || relation == Relation::More)
                bound = nextValue(difference.form(), bound, relation == Relation::Less ? -1 : 1);
            extend(chain, {difference.form(), relation < Relation::Equal ? -infinity : bound,
                           relation > Relation::Equal ? infinity : bound});
            left = right;
        }
        if (chain.empty())
            expect("<=, >= or =");
        const double tolerance = takeTolerance();
        if (!takeEnd())
            expect("+, - or the end");
        for (Constraint& constraint : chain)
            constraint = upright({constraint.form, constraint.lower, constraint.upper, tolerance});
        return chain;
    }

    /// The first value past the bound that the form can take, if it moves in steps. Otherwise the bound.
    double nextValue(const Form& form, double bound, double direction) const {
        const auto isStepped = [this](const Term& term) {
            return !term.curve && term.column < whole.size() && whole[term.column];
        };
        if (!std::ranges::all_of(form, isStepped))
            return bound;
        int exponent = std::min(lastDigit(bound), 0);
        for (const Term& term : form)
            exponent = std::min(exponent, lastDigit(term.coefficient));
        const auto units = [exponent](double value) { return std::round(value / decimal(1, exponent)); };
        std::int64_t step = 0;
        for (const Term& term : form) {
            if (!(std::abs(units(term.coefficient)) < 1e15 && std::abs(units(bound)) < 1e15))
                return bound;
            step = std::gcd(step, static_cast<std::int64_t>(units(term.coefficient)));
        }
        const auto size = static_cast<double>(step);
        return decimal(direction * size * (std::floor(direction * units(bound) / size) + 1), exponent) + 0.0;
    }

    static void extend(std::vector<Constraint>& chain, Constraint next) {
        if (!chain.empty() && chain.back().form == negated(next.form)) {
            const double lower = std::max(chain.back().lower, 0 - next.upper);
            const double upper = std::min(chain.back().upper, 0 - next.lower);
            if (lower <= upper) {
                chain.back() = {chain.back().form, lower, upper};
                return;
            }
        }
        chain.push_back(std::move(next));
    }

    std::optional<Relation> takeRelation() {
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

    double takeTolerance() {
        if (!take({"(within "}))
            return 0;
        const double tolerance = number();
        close();
        return tolerance;
    }

    Sum sum() {
        const std::size_t start = position();
        Sum total = product();
        for (;;) {
            if (take({"+"}))
                total = inRange(total.plus(product()), start);
            else if (take({"-", "−"}))
                total = inRange(total.minus(product()), start);
            else
                return total;
        }
    }

    Sum product() {
        const std::size_t start = position();
        Sum total = inRange(factor(), start);
        for (int factors = 0;;) {
            const bool divides = take({"/"});
            if (!divides && !take({"*"}) && !(total.isNumber() && atFactor()))
                return total;
            const Sum next = factor();
            if (divides && next.isNumber() && next.constant() == 0)
                fail("Division by 0", start);
            if (divides && next.isNumber())
                total = total.over(next);
            else
                total = multiplied(total, divides ? Sum::ofCurve(Primitive::Reciprocal, next) : next);
            // Each factor may wrap all that came before it.
            if (!isLinear(total.form()) && ++factors > deepestNesting)
                fail(fmt::format("There are more than {} factors", deepestNesting), start);
            total = inRange(total, start);
        }
    }

    static Sum multiplied(const Sum& first, const Sum& second) {
        if (first.isNumber() || second.isNumber())
            return first.isNumber() ? second.times(first) : first.times(second);
        return Sum::ofCurve(Primitive::Product, first, second);
    }

    Sum factor() {
        const bool isNegative = take({"-", "−"});
        if (!isNegative)
            take({"+"});
        Sum value = atom();
        if (const std::size_t start = position(); take({"^", "**"})) {
            if (number() != 2)
                fail("The only power is ^2", start);
            value = multiplied(value, value);
        }
        return isNegative ? Sum().minus(value) : value;
    }

    Sum atom() {
        const std::size_t start = position();
        for (const Primitive function :
             {Primitive::Sin, Primitive::Exp, Primitive::Log, Primitive::Sqrt, Primitive::Sigmoid})
            if (take({std::string(primitiveNames[static_cast<std::size_t>(function)]) + '('}))
                return called(function, bracketed(), start);
        if (take({"cos("}))
            return called(Primitive::Sin, bracketed().plus(Sum::ofNumber(std::numbers::pi / 2)), start);
        if (take({"("}))
            return bracketed();
        return startsLikeNumber(rest_) ? Sum::ofNumber(number()) : Sum::ofTerm({column(), 1});
    }

    Sum called(Primitive function, const Sum& argument, std::size_t start) const {
        return inRange(argument.isNumber() ? Sum::ofNumber(apply(function, argument.argument().offset, 0))
                                           : Sum::ofCurve(function, argument),
                       start);
    }

    Sum bracketed() {
        if (++depth_ > deepestNesting)
            expect(fmt::format("at most {} brackets inside one another", deepestNesting));
        Sum inner = sum();
        --depth_;
        close();
        return inner;
    }

    double number() {
        skipSpaces();
        double value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc() || !startsLikeNumber(rest_))
            expect("a number");
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    std::size_t column() {
        const std::size_t start = position();
        const std::string word = name();
        const std::optional<std::size_t> known = findName(names, word);
        if (known && (!takesNewNames_ || names[*known] == word))
            return *known;
        if (!takesNewNames_)
            fail(fmt::format("No chosen column is named '{}'. The closest is {}", word,
                             quotedName(closestName(names, word))),
                 start);
        if (names.size() == mostNames)
            fail(fmt::format("There are more than {} names", mostNames), start);
        names.push_back(word);
        return names.size() - 1;
    }

    std::string name() {
        if (!atName())
            expect("a number or a name");
        std::string word;
        while (rest_.starts_with('"')) {
            const std::size_t closing = rest_.find('"', 1);
            if (closing == std::string_view::npos)
                expect("a name with a closing quote");
            word += rest_.substr(1, closing - 1);
            rest_.remove_prefix(closing + 1);
            if (rest_.starts_with('"'))
                word += '"';
        }
        if (word.empty()) {
            word.assign(rest_.begin(), std::ranges::find_if_not(rest_, isNameCharacter));
            rest_.remove_prefix(word.size());
        }
        return word;
    }

    bool atName() {
        skipSpaces();
        return rest_.starts_with('"') || startsLikeName(rest_);
    }
    bool atFactor() { return atName() || (rest_.starts_with('(') && !rest_.starts_with("(within ")); }
    void close() {
        if (!take({")"}))
            expect("a closing bracket");
    }
    bool takeEnd() { return take({";", "\n"}) || rest_.empty(); }
    bool take(std::initializer_list<std::string_view> spellings) {
        skipSpaces();
        const auto* found =
            std::ranges::find_if(spellings, [&](std::string_view each) { return rest_.starts_with(each); });
        rest_.remove_prefix(found == spellings.end() ? 0 : found->size());
        return found != spellings.end();
    }
    void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r"), rest_.size())); }
    std::size_t position() {
        skipSpaces();
        return text_.size() - rest_.size();
    }

    Sum inRange(Sum value, std::size_t start) const {
        if (!value.isInRange())
            fail("A number is too large or too small", start);
        return value;
    }
    [[noreturn]] void expect(std::string_view wanted) {
        const std::size_t start = position();
        if (rest_.starts_with(','))
            throw ParseError("Numbers take a decimal point, and no commas", start, 1);
        throw ParseError(fmt::format("Expected {}", wanted), start, rest_.size());
    }
    /// Blames what was read since `start`.
    [[noreturn]] void fail(const std::string& problem, std::size_t start) const {
        throw ParseError(problem, start, text_.size() - rest_.size() - start);
    }

    std::string_view text_;
    std::string_view rest_;
    bool takesNewNames_;
    int depth_ = 0;
};

} // namespace

NamedConstraints parseConstraints(std::string_view text) {
    Parser parser(text, {});
    std::vector<Constraint> constraints = parser.constraints();
    return {std::move(parser.names), std::move(constraints)};
}

std::vector<Constraint> parseConstraintsOn(Names columns, std::string_view text, std::vector<bool> whole) {
    Parser parser(text, columns);
    parser.whole = std::move(whole);
    return parser.constraints();
}

Objective parseObjective(Names columns, std::string_view text, bool maximises) {
    return Parser(text, columns).objective(maximises);
}

} // namespace fenceline
