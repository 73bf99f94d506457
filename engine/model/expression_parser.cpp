// Logic, comparisons and arithmetic. Names, calls and loops are in name_parser.cpp.

#include "engine/model/expression_parser.h"

#include "engine/model/functions.h"

#include <algorithm>

namespace fenceline {
namespace {

/// One that may follow an operand.
bool isKeyword(std::string_view word) {
    constexpr std::array keywords{"then", "else",  "and",        "or",         "not",
                                  "in",   "is",    "are",        "div",        "mod",
                                  "by",   "order", "descending", "determines", "determine"};
    return std::ranges::any_of(keywords, std::bind_front(isAlike, word));
}

/// Its first number takes the sign, if it starts with one.
Expression minus(Expression term) {
    Expression& lead = term.is(Operation::Multiply) ? term.operands[0] : term;
    if (lead.is(Operation::Number) && lead.type == ValueType::Number)
        lead.number = 0 - lead.number;
    else
        term.isInverse = true;
    return term;
}

/// The tests of one `and` inside another are its own.
Expression flattened(Operation operation, std::vector<Expression> parts) {
    std::vector<Expression> all;
    for (Expression& part : parts)
        std::ranges::move(part.is(operation) ? std::span(part.operands) : std::span(&part, 1),
                          std::back_inserter(all));
    return Expression::of(operation, std::move(all));
}

} // namespace

void blame(const std::string& problem, const Expression& first, const Expression& last) {
    throw ParseError(problem, first.position, last.position + last.length - first.position);
}

ExpressionParser::ExpressionParser(Scanner scanner, Vocabulary& vocabulary)
    : Scanner(scanner), vocabulary_(vocabulary), takesNewNames_(vocabulary.names.empty()),
      takesDates_(vocabulary.isTrusted || std::ranges::count(vocabulary.types, ColumnType::Date) > 0) {}

Expression ExpressionParser::as(ValueType wanted, Expression part) const {
    const bool isQuantity = part.type != ValueType::Text;
    if (part.type == wanted || (isQuantity && wanted == ValueType::Number))
        return part;
    if (wanted == ValueType::Truth)
        blame(isOverArrays ? "Expected something that is true or false of the cells"
                           : "Expected a comparison with <=, >= or =",
              part, part);
    if (vocabulary_.isTrusted && (part.isColumn() || (isQuantity && wanted == ValueType::Date))) {
        part.type = wanted;
        return part;
    }
    if (isOverArrays)
        blame("This computes with labels, which can only be equal to or differ from other labels", part,
              part);
    if (part.is(Operation::Label))
        failAtName(part.name, part.position, part.length);
    constexpr std::array lacks{"neither numbers nor dates", "no dates", "no text"};
    blame(fmt::format("'{}' holds {}",
                      part.isColumn() ? vocabulary_.names[part.column] : typed(part.position, part.length),
                      lacks.at(static_cast<std::size_t>(wanted))),
          part, part);
}

double ExpressionParser::wholeNumber() {
    const std::size_t start = position();
    const double value = number();
    if (!isWhole(value) || value > largestCell)
        fail("A rule over arrays takes whole numbers of up to nine digits", start);
    return value;
}

bool ExpressionParser::atUnique() const {
    Scanner ahead = *this;
    return (ahead.takeWord("is") || ahead.takeWord("are")) && ahead.takeWord("unique");
}

Expression ExpressionParser::expression() {
    const std::size_t start = position();
    Expression first = joined(Operation::Or);
    if (!take({"->"}))
        return first;
    return placed(
        Expression::of(Operation::Implies, {as(ValueType::Truth, std::move(first)),
                                            as(ValueType::Truth, nested(&ExpressionParser::expression))}),
        start);
}

Expression ExpressionParser::joined(Operation operation) {
    const bool isOr = operation == Operation::Or;
    const std::size_t start = position();
    Expressions parts;
    do
        parts.push_back(isOr ? joined(Operation::And) : negation());
    while (takeWord(isOr ? "or" : "and") || take({isOr ? "\\/" : "/\\"}));
    if (parts.size() == 1)
        return std::move(parts[0]);
    for (Expression& part : parts)
        part = as(ValueType::Truth, std::move(part));
    return placed(flattened(operation, std::move(parts)), start);
}

Expression ExpressionParser::negation() {
    const std::size_t start = position();
    if (!atKeyword("not"))
        return test();
    takeWord("not");
    return placed(Expression::of(Operation::Not, {as(ValueType::Truth, nested(&ExpressionParser::negation))}),
                  start);
}

Expression ExpressionParser::test() {
    const std::size_t start = position();
    Expressions subjects{sum()};
    // Commas also part a function's operands, so it takes a verb to make them a list.
    Scanner ahead = *this;
    while (!isOverArrays && ahead.take({","}) && ahead.atName())
        ahead.name();
    while ((ahead.atWord("is") || ahead.atWord("are")) && take({","}))
        subjects.push_back(sum());
    if (atUnique())
        return subjects.size() == 1 ? subjects[0] : Expression::of(Operation::List, std::move(subjects));
    if (takeVerb())
        return placed(properties(subjects[0].is(Operation::List) ? subjects[0].operands : subjects), start);
    return placed(
        atWord("in") || atWord("not") ? among(std::move(subjects[0])) : chain(std::move(subjects[0])), start);
}

Expression ExpressionParser::properties(const Expressions& subjects) {
    if (isOverArrays)
        blame("A rule over arrays has no 'is'. Write x[1] = \"\" for a blank label, or use mod", subjects[0],
              subjects.back());
    bool isNegated = takeWord("not") || takeWord("never");
    std::optional<double> step;
    if (takeWord("present")) {
        isNegated = !isNegated;
    } else if (takeWord("a") && takeWord("multiple") && takeWord("of")) {
        if (step = number(); !(*step > 0))
            fail("A step must be more than 0", subjects[0].position);
    } else if (!takeWord("blank")) {
        expect("blank, present, unique or 'a multiple of'");
    }
    Expressions all;
    for (const Expression& subject : subjects) {
        const Expression one =
            step ? Expression::of(Operation::Multiple,
                                  {as(ValueType::Number, subject), Expression::ofNumber(*step)})
                 : Expression::of(Operation::Blank,
                                  {subject.is(Operation::Label) ? as(ValueType::Number, subject) : subject});
        all.push_back(isNegated ? one.negated() : one);
    }
    if (!step && !isNegated && all.size() > 1 && takeWord("together")) {
        for (Expression& other : std::span(all).subspan(1))
            other = Expression::comparison(all[0], Relation::Equal, std::move(other));
        all.erase(all.begin());
    }
    return Expression::of(Operation::And, std::move(all));
}

Expression ExpressionParser::among(Expression subject) {
    if (subject.is(Operation::Label))
        failAtName(subject.name, subject.position, subject.length);
    const bool takesLabels = subject.isColumn() || subject.type == ValueType::Text;
    Expression all = Expression::of(Operation::Among, {std::move(subject)});
    all.relation = takeWord("not") ? Relation::Unequal : Relation::Equal;
    const bool hasIn = takeWord("in");
    if (hasIn && all.left().isColumn() && atOtherSheet()) {
        all.operands.push_back(otherSheet());
        return all;
    }
    if (!hasIn || !take({"{", "(", "["}))
        expect("a list such as in {A, B}");
    do
        all.operands.push_back(takesLabels ? label() : as(ValueType::Number, sum()));
    while (take({","}));
    if (!take({"}", ")", "]"}))
        expect("a comma or the end of the list");
    return all;
}

/// Beside a text, a word is a label unless it is the name of another text, or calls a function.
bool ExpressionParser::atLabelFor(const Expression& left) const {
    Scanner ahead = *this;
    const bool isQuoted = ahead.at("\"");
    const std::optional<std::string> word = ahead.atName() ? std::optional(ahead.name()) : std::nullopt;
    const auto other = word ? findName(vocabulary_.names, *word) : std::nullopt;
    if (atOtherSheet())
        return false;
    if (isOverArrays || vocabulary_.isTrusted)
        return left.isColumn() && isQuoted && !other;
    return left.type == ValueType::Text && !left.is(Operation::Label) && !ahead.at("(") && !at("{") &&
           !(atKeyword("if") && ahead.atName() && !ahead.atWord("and") && !ahead.atWord("then")) &&
           !(other && typeOf(*other) == ValueType::Text && !(left.isColumn() && left.column == *other));
}

Expression ExpressionParser::label() {
    const std::size_t start = position();
    std::string text;
    if (takeDate()) {
        text = since(start);
    } else if (const bool isNegative = takeMinus(); isNegative || atNumber()) {
        text = numberText(isNegative ? -number() : number());
    } else if (text = name(); text.empty() && !isOverArrays) {
        fail("For an empty cell, write 'is blank'", start);
    }
    return placed(Expression::ofLabel(std::move(text)), start);
}

Expression ExpressionParser::compared(Expression left, Relation relation, Expression right) const {
    // A word is a label beside a cell that holds labels, whatever the columns are called.
    for (auto [side, other] : {std::pair{&left, &right}, {&right, &left}})
        if (side->is(Operation::Element) && side->operands.empty() && other->type == ValueType::Text)
            *side = Expression::ofLabel(side->name);
    const bool areTexts = left.type == ValueType::Text && right.type == ValueType::Text &&
                          (relation == Relation::Equal || relation == Relation::Unequal) &&
                          !(left.is(Operation::Label) && right.is(Operation::Label) && !isOverArrays);
    if (!areTexts)
        return Expression::comparison(as(ValueType::Number, std::move(left)), relation,
                                      as(ValueType::Number, std::move(right)));
    if (left.is(Operation::Label) && right.isColumn())
        std::swap(left, right);
    Expression both = Expression::comparison(std::move(left), relation, std::move(right));
    both.operation =
        both.left().isColumn() && both.right().is(Operation::Label) ? Operation::Among : both.operation;
    return both;
}

Expression ExpressionParser::chain(Expression first) {
    Expressions links;
    for (auto relation = takeRelation(); relation; relation = takeRelation()) {
        Expression left = links.empty() ? first : links.back().right();
        const bool isLabel =
            (relation == Relation::Equal || relation == Relation::Unequal) && atLabelFor(left);
        left.type = isLabel ? ValueType::Text : left.type;
        links.push_back(compared(std::move(left), *relation, isLabel ? label() : sum()));
    }
    if (links.empty())
        return first;
    if (!isOverArrays && take({"(within "})) {
        const double tolerance = number();
        const bool isRelative = take({"%"});
        close();
        for (Expression& link : links) {
            link.operands[0] = as(ValueType::Number, link.left());
            link.tolerance = tolerance;
            link.isRelative = isRelative;
        }
    }
    // A long sum between its two limits is worked out once.
    if (isOverArrays && links.size() == 2 && links[0].left().type != ValueType::Text) {
        links[0].secondRelation = links[1].relation;
        links[0].operands.push_back(links[1].right());
        links.pop_back();
    }
    return Expression::of(Operation::And, std::move(links));
}

Expression ExpressionParser::sum() {
    const std::size_t start = position();
    Expressions terms{takeMinus() ? minus(as(ValueType::Number, product())) : product()};
    for (bool subtracts = takeMinus(); subtracts || take({"+"}); subtracts = takeMinus()) {
        terms.back() = as(ValueType::Number, std::move(terms.back()));
        terms.emplace_back(as(ValueType::Number, product())).isInverse = subtracts;
    }
    return placed(Expression::of(Operation::Add, std::move(terms)), start);
}

Expression ExpressionParser::product() {
    const std::size_t start = position();
    Expressions factors{factor()};
    const auto sofar = [&] { return placed(Expression::of(Operation::Multiply, std::move(factors)), start); };
    bool isNumber = !isOverArrays;
    for (int calls = 0;;) {
        isNumber =
            isNumber && !factors.back().has(Operation::Column) && !factors.back().has(Operation::Label);
        if (const bool isQuotient = takeWord("div"); isQuotient || takeWord("mod")) {
            if (++calls + depth_ > deepestNesting)
                fail(fmt::format("There are more than {} divisions", deepestNesting), start);
            Expression above = sofar();
            factors = {
                checked(*findFunction(isQuotient ? "div" : "mod", 2), {std::move(above), factor()}, start)};
            continue;
        }
        const bool divides = !at("/\\") && take({"/"});
        if (!divides && !take({"*"}) && !(isNumber && atFactor()))
            return sofar();
        if (divides && isOverArrays)
            fail("A rule over arrays takes whole numbers, so it divides with div", start);
        factors.back() = as(ValueType::Number, std::move(factors.back()));
        factors.emplace_back(as(ValueType::Number, factor())).isInverse = divides;
        if (divides && factors.back().is(Operation::Number) && factors.back().number == 0)
            fail("Division by 0", start);
    }
}

bool ExpressionParser::atFactor() {
    return atName() ? at("\"") || !isKeyword(Scanner(*this).name()) : at("(") && !at("(within ");
}

Expression ExpressionParser::factor() {
    const std::size_t start = position();
    if (takeMinus())
        return placed(
            Expression::of(Operation::Add, {minus(as(ValueType::Number, nested(&ExpressionParser::factor)))}),
            start);
    take({"+"});
    Expression value = placed(atom(), start);
    if (!take({"^", "**"}))
        return value;
    return checked(*findFunction("power", 2), {std::move(value), nested(&ExpressionParser::factor)}, start);
}

Expression ExpressionParser::atom() {
    if (at("("))
        return bracketed();
    if (take({"{"})) {
        Expression text = label();
        if (!take({"}"}))
            expect("a closing brace");
        return text;
    }
    if (const std::optional<double> days = takesDates_ && !isOverArrays ? takeDate() : std::nullopt)
        return Expression::ofDate(*days);
    if (atNumber())
        return Expression::ofNumber(isOverArrays ? wholeNumber() : number());
    return atKeyword("if") ? conditional() : named();
}

Expression ExpressionParser::bracketed() {
    if (!take({"("}))
        expect("an opening bracket");
    Expressions parts{nested(&ExpressionParser::expression)};
    while (take({","}))
        parts.push_back(nested(&ExpressionParser::sum));
    close();
    if (parts.size() == 1)
        return std::move(parts[0]);
    if (depth_ > 0 && !atWord("is") && !atWord("are"))
        blame("Expected one value in these brackets", parts[0], parts.back());
    if (!atWord("is") && !atWord("are") && !atWord("determines") && !atWord("determine"))
        expect("'is unique' or 'determines' after a list");
    return Expression::of(Operation::List, std::move(parts));
}

Expression ExpressionParser::conditional() {
    takeWord("if");
    Expression condition = nested(&ExpressionParser::expression);
    if (!takeWord("then"))
        expect("'and', 'or' or 'then'");
    condition = as(ValueType::Truth, std::move(condition));
    Expression yes = nested(&ExpressionParser::expression);
    if (!takeWord("else"))
        return Expression::of(Operation::Implies,
                              {std::move(condition), as(ValueType::Truth, std::move(yes))});
    const ValueType type = yes.type == ValueType::Date ? ValueType::Number : yes.type;
    Expression no =
        as(type, nested(type == ValueType::Truth ? &ExpressionParser::expression : &ExpressionParser::sum));
    if (no.type == ValueType::Truth && type != ValueType::Truth)
        blame("Expected a number, as after 'then'", no, no);
    return Expression::of(Operation::Choice, {std::move(condition), std::move(yes), std::move(no)});
}

Expression ExpressionParser::nested(Expression (ExpressionParser::*read)()) {
    if (++depth_ > deepestNesting)
        expect(fmt::format("at most {} brackets inside one another", deepestNesting));
    Expression inner = (this->*read)();
    if (inner.is(Operation::List))
        blame("A key is a statement of its own", inner.left(), inner.right());
    --depth_;
    return inner;
}

/// A column may have a keyword's name. The word is then that column, unless an operand follows it.
bool ExpressionParser::atKeyword(std::string_view word) const {
    Scanner ahead = *this;
    if (!ahead.takeWord(word))
        return false;
    return !findName(vocabulary_.names, word) || (ahead.at("(") && !ahead.at("(within ")) ||
           (ahead.atName() && (ahead.at("\"") || !isKeyword(ahead.name())));
}

Expression ExpressionParser::placed(Expression part, std::size_t start) const {
    part.position = static_cast<std::uint32_t>(start);
    part.length = static_cast<std::uint32_t>(since(start).size());
    return part;
}

} // namespace fenceline
