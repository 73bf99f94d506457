#include "engine/model/grammar.h"

#include "engine/model/indexed_grammar.h"

#include <algorithm>
#include <numbers>

namespace fenceline {
namespace {

constexpr std::size_t mostNames = 1000;

using Type = Expression::Type;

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

class Parser : public Scanner {
public:
    Parser(Scanner scanner, Vocabulary& vocabulary)
        : Scanner(scanner), vocabulary_(vocabulary), takesNewNames_(vocabulary.names.empty()),
          takesDates_(vocabulary.isTrusted || std::ranges::count(vocabulary.types, ColumnType::Date) > 0) {}

    Law statement() {
        if (vocabulary_.cells && vocabulary_.cells->hasArrays() && hasElement())
            return ruleOverArrays();
        if (Scanner ahead = afterNames(); ahead.takeWord("determines") || ahead.takeWord("determine") ||
                                          (takeVerb(ahead) && ahead.takeWord("unique")))
            return keyOrLookup();
        Law law;
        if (Scanner ahead = *this; ahead.takeWord("if") && (ahead.atName() || !isColumn("if"))) {
            takeWord("if");
            law.conditions = tests();
            if (!takeWord("then"))
                expect("'and' or 'then'");
        }
        law.tests = tests();
        return law;
    }

    Expression sum() {
        const std::size_t start = position();
        std::vector<Expression> terms{product()};
        for (;;) {
            if (take({"+"}))
                terms.push_back(product());
            else if (take({"-", "−"}))
                terms.push_back(product().inverse());
            else
                return placed(Expression::of(Type::Sum, std::move(terms)), start);
        }
    }

private:
    Law ruleOverArrays() {
        const std::size_t start = position();
        std::shared_ptr<const IndexedRule> rule = readIndexed(*this, *vocabulary_.cells);
        if (!isStatement(*rule))
            fail("Expected something that is true or false of the cells", start);
        return Law::of({Test::over(std::move(rule))});
    }

    static bool takeVerb(Scanner& scanner) { return scanner.takeWord("is") || scanner.takeWord("are"); }

    /// Past the names that come next, which may be in brackets.
    Scanner afterNames() const {
        Scanner ahead = *this;
        const bool isBracketed = ahead.take({"("});
        do {
            if (!ahead.atName())
                return Scanner("");
            ahead.name();
        } while (ahead.take({","}));
        return !isBracketed || ahead.take({")"}) ? ahead : Scanner("");
    }

    std::vector<std::size_t> columns() {
        const bool isBracketed = take({"("});
        std::vector<std::size_t> all{column()};
        while (take({","}))
            all.push_back(column());
        if (isBracketed)
            close();
        return all;
    }

    Law keyOrLookup() {
        const std::size_t start = position();
        const std::vector<std::size_t> key = columns();
        if (key.size() > widestKey)
            fail("A key has one or two columns", start);
        if (takeVerb(*this) && takeWord("unique"))
            return Law::ofKey(key);
        name();
        const std::size_t value = column();
        if (std::ranges::count(key, value) > 0)
            fail("A column cannot determine itself", start);
        return Law::ofLookup(key, value);
    }

    std::vector<Test> tests() {
        std::vector<Test> all;
        do {
            Scanner ahead = afterNames();
            if (takeVerb(ahead))
                addProperties(all);
            else if (ahead.takeWord("in") || ahead.takeWord("not"))
                all.push_back(among());
            else if (atLabelTest())
                all.push_back(labelTest());
            else
                addChain(all);
        } while (takeWord("and"));
        return all;
    }

    void addProperties(std::vector<Test>& all) {
        const std::size_t start = position();
        const std::vector<std::size_t> subjects = columns();
        takeVerb(*this);
        bool isNegated = takeWord("not") || takeWord("never");
        Test test{Test::Type::Blank};
        if (takeWord("present")) {
            isNegated = !isNegated;
        } else if (takeWord("a") && takeWord("multiple") && takeWord("of")) {
            test = {.type = Test::Type::Multiple, .right = Expression::ofNumber(number())};
            if (!(test.right.number > 0))
                fail("A step must be more than 0", start);
        } else if (!takeWord("blank")) {
            expect("blank, present, unique or 'a multiple of'");
        }
        for (const std::size_t subject : subjects) {
            test.left =
                Expression::ofColumn(test.type == Test::Type::Blank ? subject : quantity(subject, start));
            all.push_back(isNegated ? test.negated() : test);
        }
    }

    Test among() {
        Test test = Test::among(column(), {});
        test.relation = takeWord("not") ? Relation::Unequal : Relation::Equal;
        if (!takeWord("in") || !take({"{", "(", "["}))
            expect("a list such as in {A, B}");
        do
            test.labels.push_back(label());
        while (take({","}));
        if (!take({"}", ")", "]"}))
            expect("a comma or the end of the list");
        return test;
    }

    /// A column is compared with a label unless the other side is a column, or its own is a number or a date.
    bool atLabelTest() const {
        Scanner ahead = *this;
        const auto left = ahead.atName() ? findName(vocabulary_.names, ahead.name()) : std::nullopt;
        if (!left || !ahead.take({"==", "=", "!=", "≠", "<>"}))
            return false;
        if (vocabulary_.isTrusted)
            return ahead.at("\"") && !isColumn(ahead.name());
        return !isQuantity(typeOf(*left));
    }

    Test labelTest() {
        Test test = Test::among(column(), {});
        test.relation = *takeRelation();
        test.labels.push_back(label());
        return test;
    }

    std::string label() {
        const std::size_t start = position();
        if (const std::optional<double> days = takeDate())
            return std::string(since(start));
        const double sign = take({"-", "−"}) ? -1 : 1;
        if (sign < 0 || atNumber())
            return numberText(sign * number());
        std::string word = name();
        if (word.empty())
            fail("For an empty cell, write 'is blank'", start);
        return word;
    }

    void addChain(std::vector<Test>& all) {
        const std::size_t first = all.size();
        Expression left = sum();
        for (auto relation = takeRelation(); relation; relation = takeRelation()) {
            all.push_back(Test::comparison(std::move(left), *relation, sum()));
            left = all.back().right;
        }
        if (all.size() == first)
            expect("<=, >= or =");
        if (!take({"(within "}))
            return;
        const double tolerance = number();
        const bool isRelative = take({"%"});
        close();
        for (Test& test : std::span(all).subspan(first)) {
            test.tolerance = tolerance;
            test.isRelative = isRelative;
        }
    }

    Expression product() {
        const std::size_t start = position();
        std::vector<Expression> factors{factor()};
        for (bool isNumber = true;;) {
            isNumber = isNumber && !factors.back().has(&Expression::isColumn);
            const bool divides = take({"/"});
            if (!divides && !take({"*"}) && !(isNumber && atFactor()))
                return placed(Expression::of(Type::Product, std::move(factors)), start);
            factors.push_back(factor());
            factors.back().isInverse = divides;
            if (divides && factors.back().type == Type::Number && factors.back().number == 0)
                fail("Division by 0", start);
        }
    }

    bool atFactor() {
        return (atName() && !atWord("and") && !atWord("then")) || (at("(") && !at("(within "));
    }

    Expression factor() {
        const std::size_t start = position();
        const bool isNegative = take({"-", "−"});
        if (!isNegative)
            take({"+"});
        Expression value = atom();
        if (const std::size_t power = position(); take({"^", "**"})) {
            if (number() != 2)
                fail("The only power is ^2", power);
            value = placed({.type = Type::Call, .operands = {std::move(value)}}, start);
        }
        if (isNegative && value.type == Type::Number)
            value.number = 0 - value.number;
        else if (isNegative)
            value = Expression::of(Type::Sum, {value.inverse()});
        return placed(std::move(value), start);
    }

    Expression atom() {
        const std::size_t start = position();
        const auto called = [&](Primitive function, Expression argument) {
            return placed({.type = Type::Call, .operands = {std::move(argument)}, .function = function},
                          start);
        };
        for (const Primitive function :
             {Primitive::Sin, Primitive::Exp, Primitive::Log, Primitive::Sqrt, Primitive::Sigmoid})
            if (take({std::string(primitiveNames[static_cast<std::size_t>(function)]) + '('}))
                return called(function, bracketed());
        if (take({"cos("}))
            return called(
                Primitive::Sin,
                Expression::of(Type::Sum, {bracketed(), Expression::ofNumber(std::numbers::pi / 2)}));
        if (take({"sum("}))
            return total();
        if (take({"("}))
            return bracketed();
        if (const std::optional<double> days = takesDates_ ? takeDate() : std::nullopt)
            return {Type::Date, *days};
        return atNumber() ? Expression::ofNumber(number()) : Expression::ofColumn(quantity(column(), start));
    }

    Expression total() {
        std::vector<Expression> parts;
        do {
            const std::size_t start = position();
            parts.push_back(Expression::ofColumn(quantity(column(), start)));
        } while (take({","}));
        close();
        return Expression::of(Type::Total, std::move(parts));
    }

    Expression bracketed() {
        if (++depth_ > deepestNesting)
            expect(fmt::format("at most {} brackets inside one another", deepestNesting));
        Expression inner = sum();
        --depth_;
        close();
        return inner;
    }

    std::size_t column() {
        std::vector<std::string>& names = vocabulary_.names;
        const std::size_t start = position();
        const std::string word = name();
        const std::optional<std::size_t> known = findName(names, word);
        if (known && (!takesNewNames_ || names[*known] == word))
            return *known;
        if (!takesNewNames_ && word == "or")
            fail("There is no 'or' here. Write 'if ... then ...', or 'in {...}' for labels", start);
        if (!takesNewNames_)
            fail(fmt::format("No chosen column is named '{}'. The closest is {}", word,
                             quotedName(closestName(names, word))),
                 start);
        if (names.size() == mostNames)
            fail(fmt::format("There are more than {} names", mostNames), start);
        names.push_back(word);
        return names.size() - 1;
    }

    std::size_t quantity(std::size_t index, std::size_t start) const {
        if (!isQuantity(typeOf(index)))
            fail(fmt::format("'{}' holds neither numbers nor dates", vocabulary_.names[index]), start);
        return index;
    }

    ColumnType typeOf(std::size_t index) const {
        return index < vocabulary_.types.size() ? vocabulary_.types[index] : ColumnType::Number;
    }
    bool isColumn(std::string_view word) const { return findName(vocabulary_.names, word).has_value(); }

    Expression placed(Expression expression, std::size_t start) const {
        expression.position = start;
        expression.length = since(start).size();
        return expression;
    }

    Vocabulary& vocabulary_;
    bool takesNewNames_;
    bool takesDates_;
    int depth_ = 0;
};

} // namespace

std::vector<Statement> readStatements(std::string_view text, Vocabulary& vocabulary) {
    Parser parser(Scanner(text), vocabulary);
    std::vector<Statement> all;
    while (!parser.isDone()) {
        if (parser.takeEnd())
            continue;
        const std::size_t start = parser.position();
        Law law = parser.statement();
        all.push_back({std::move(law), parser.since(start), start});
        if (!parser.takeEnd())
            parser.expect("+, - or the end");
    }
    if (all.empty())
        parser.expect("a constraint");
    return all;
}

Expression readExpression(Scanner scanner, Vocabulary& vocabulary) {
    Parser parser(scanner, vocabulary);
    Expression expression = parser.sum();
    if (!parser.isDone())
        parser.expect("+, - or the end");
    return expression;
}

} // namespace fenceline
