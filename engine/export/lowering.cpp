#include "engine/export/lowering.h"

#include "engine/model/evaluator.h"

#include <QRegularExpression>

#include <utility>

namespace fenceline {
namespace {

using Expressions = std::vector<Expression>;

/// SQLite and Python nest each further operand one deeper, and SQLite's functions take at most 127.
constexpr std::size_t mostOperands = 64;
/// A definition may repeat its operands, so calls inside one another grow fast.
constexpr std::size_t mostParts = 100'000;

/// Of its largest number or column. The factors of a product say little about that.
double sizeOf(const Expression& expression, const CodedTable& table, bool entersProducts) {
    double size = expression.isColumn() && table[expression.column].extent.count > 0
                      ? table[expression.column].extent.magnitude()
                      : std::abs(expression.number);
    for (const Expression& operand : expression.operands)
        if (operand.type <= ValueType::Date && !operand.is(Operation::List) &&
            (entersProducts || !expression.is(Operation::Multiply)))
            size = std::max(size, sizeOf(operand, table, entersProducts));
    return size;
}

/// What a check lets the test be missed by in the largest row, for the error of doubles.
double errorOf(const Expression& test, const CodedTable& table) {
    const auto isInexact = [&](const Expression& part) {
        const bool divides =
            part.is(Operation::Multiply) && std::ranges::any_of(part.operands, &Expression::isInverse);
        const bool bends = part.function != nullptr && part.function->trait != Function::Trait::Whole &&
                           part.function->takes[0] == ValueType::Number;
        return divides || bends || part.calls("power") || !isWhole(part.number) ||
               (part.isColumn() && !table[part.column].extent.whole);
    };
    if (!test.computes() || (!test.has(isInexact) && !test.isRelative))
        return 0;
    const double size = sizeOf(test, table, false);
    return decimal(1, decade(size > 0 ? size : sizeOf(test, table, true)) + 1 + decade(computingError));
}

void addOnce(Expressions& guards, const Expressions& more) {
    for (const Expression& guard : more)
        if (std::ranges::count(guards, guard) == 0)
            guards.push_back(guard);
}

void requireSmall(const Lowering::Guarded& part) {
    std::size_t count = 0;
    for (const std::span<const Expression> some : {std::span(&part.value, 1), std::span(part.guards)})
        for (const Expression& each : some)
            each.forEachPart([&](const Expression& /*part*/) { ++count; });
    if (count > mostParts)
        throw Unsayable("room for so many functions inside one another");
}

bool isConnective(const Expression& part) {
    return part.operation >= Operation::Not && part.operation <= Operation::Implies;
}

Expression asNumber(const Expression& truth) {
    return Expression::of(Operation::Choice, {truth, Expression::ofNumber(1), Expression::ofNumber(0)});
}

Expression asKey(const Expression& side) {
    return side.isColumn() || side.type == ValueType::Text
               ? side
               : called("significant", {side, Expression::ofNumber(keyDigits)});
}

/// All parts differ, or a chain of comparisons holds, as a list of comparisons.
Expression paired(const Expression& whole) {
    const Expressions& parts = whole.operands;
    const bool isChain = whole.is(Operation::Compare);
    Expressions pairs;
    for (std::size_t next = 1; next < parts.size(); ++next)
        for (std::size_t before = isChain ? next - 1 : 0; before < next; ++before)
            pairs.push_back(Expression::comparison(
                parts[before], isChain ? whole.relationAt(next) : Relation::Unequal, parts[next]));
    return Expression::of(Operation::And, std::move(pairs));
}

/// Whether SQLite and Python read the pattern as RE2 does: it has characters, classes of plain ones, groups,
/// alternatives and greedy repeats.
bool isPortable(const std::string& pattern) {
    static const QRegularExpression portable(QRegularExpression::anchoredPattern(
        R"((?:(?:[^\\\[\]{}()*+?|^$]|\\[dDwWsS\\.()*+?\[\]$^{}|]|\[\^?[^\\\[\]]*[^\\\[\]-]\]|\)))"
        R"((?:[*+?]|\{\d+(?:,\d*)?\})?|[(|^$])*)"));
    return portable.match(QString::fromStdString(pattern)).hasMatch();
}

} // namespace

Lowering::Lowering(const Dialect& dialect, const CodedTable* table,
                   std::function<bool(std::size_t)> mayBeUnknown)
    : dialect_(dialect), table_(table), mayBeUnknown_(std::move(mayBeUnknown)) {}

Expression Lowering::keeps(const Law& law) {
    return law.indexed ? keeps(*law.indexed) : keeps(law.statement());
}

Expression Lowering::keeps(const IndexedRule& rule) {
    Expressions all;
    for (const IndexedRule::Slice& slice : rule.slices) {
        Expressions guards;
        for (const std::size_t column : slice.columns)
            if (table_ != nullptr && isQuantity((*table_)[column].type))
                known(Expression::ofColumn(column), guards);
        isGuarded_ = true;
        all.push_back(keeps(slice.test));
        isGuarded_ = false;
        if (!guards.empty())
            all.back() = Expression::of(
                Operation::Implies, {spelled(Expression::of(Operation::And, std::move(guards))), all.back()});
    }
    return spelled(Expression::of(Operation::And, std::move(all)));
}

Expression Lowering::holds(const Expression& test, bool whereUnknown) {
    if (isConnective(test)) {
        Expressions parts;
        for (const Expression& part : test.operands) {
            const bool isDenied = test.is(Operation::Not) || (test.is(Operation::Implies) && parts.empty());
            parts.push_back(holds(part, whereUnknown != isDenied));
        }
        return spelled(Expression::of(test.operation, std::move(parts)));
    }
    auto [value, guards] = valueOf(test);
    if (guards.empty())
        return std::move(value);
    if (whereUnknown)
        return Expression::of(Operation::Implies,
                              {spelled(Expression::of(Operation::And, std::move(guards))), std::move(value)});
    guards.push_back(std::move(value));
    return spelled(Expression::of(Operation::And, std::move(guards)));
}

Lowering::Guarded Lowering::valueOf(const Expression& part) {
    if (part.is(Operation::Lookup) || (part.is(Operation::Among) && part.right().is(Operation::OtherSheet)))
        throw Unsayable("other sheets");
    if (part.is(Operation::Total) && dialect_.contains("sum"))
        return {part};
    if (part.is(Operation::Total)) { // A blank is no reason for it to have no value.
        const bool wasGuarded = std::exchange(isGuarded_, true);
        Guarded total = valueOf(expanded(part));
        isGuarded_ = wasGuarded;
        return total;
    }
    if (part.is(Operation::Multiple) || (part.is(Operation::Among) && !part.left().isColumn()))
        return valueOf(expanded(part));
    if (part.is(Operation::AllDifferent) || (part.is(Operation::Compare) && part.operands.size() > 2))
        return valueOf(paired(part));
    if (part.isColumn() ||
        ((part.is(Operation::Among) || part.is(Operation::Blank)) && part.left().isColumn()))
        return ofColumn(part);
    switch (part.operation) {
    case Operation::Number:
        if (!std::isnan(part.number))
            return {part};
        ++guardsMade_;
        return {part.type == ValueType::Text ? Expression::ofLabel("") : Expression(),
                {Expression::ofTruth(false)}};
    case Operation::Label: return {part};
    case Operation::Choice: return choice(part);
    case Operation::Window: return window(part);
    case Operation::Circuit: throw Unsayable("circuit");
    case Operation::Blank: {
        Expression isKnown = spelled(Expression::of(Operation::And, valueOf(part.left()).guards));
        return {part.isNegated() ? isKnown : Expression::of(Operation::Not, {isKnown})};
    }
    default: return isConnective(part) ? truthOf(part) : combination(part);
    }
}

Expression Lowering::known(const Expression& leaf, Expressions& guards) {
    if (!isGuarded_ && (!leaf.isColumn() || !mayBeUnknown_ || mayBeUnknown_(leaf.column))) {
        guards.push_back(Expression::of(Operation::Known, {leaf}));
        guards.back().operands[0].isInverse = false;
        ++guardsMade_;
    }
    return leaf;
}

Lowering::Guarded Lowering::ofColumn(const Expression& part) {
    Guarded own{part};
    if (!part.is(Operation::Blank))
        known(part.isColumn() ? part : part.left(), own.guards);
    if (part.isNegated())
        own.value = Expression::of(Operation::Not, {part.negated()});
    // Among the labels of an array, a blank is one of them.
    if (isGuarded_ && part.type == ValueType::Text && (!mayBeUnknown_ || mayBeUnknown_(part.column)))
        own.value = Expression::of(Operation::Choice,
                                   {Expression::blank(part.column), Expression::ofLabel(""), part});
    return own;
}

Lowering::Guarded Lowering::truthOf(const Expression& connective) {
    const std::size_t before = guardsMade_;
    Guarded truth{holds(connective, false)};
    if (guardsMade_ > before) {
        truth.guards = {Expression::of(Operation::Implies, {holds(connective, true), truth.value})};
        requireSmall(truth);
    }
    return truth;
}

Lowering::Guarded Lowering::choice(const Expression& whole) {
    Guarded all = valueOf(whole.left());
    all.value.isInverse = false;
    Expressions parts{all.value};
    for (const Expression& branch : std::span(whole.operands).subspan(1)) {
        auto [value, guards] = valueOf(branch);
        const Expression isTaken = parts.size() == 1 ? parts[0] : Expression::of(Operation::Not, {parts[0]});
        if (!guards.empty())
            all.guards.push_back(Expression::of(
                Operation::Implies, {isTaken, spelled(Expression::of(Operation::And, std::move(guards)))}));
        parts.push_back(std::move(value));
    }
    all.value = Expression::of(Operation::Choice, std::move(parts));
    if (!all.guards.empty())
        requireSmall(all);
    return all;
}

Expression Lowering::orNull(const Expression& part) {
    auto [value, guards] = valueOf(part.type == ValueType::Truth ? asNumber(part) : part);
    value.isInverse = false;
    if (guards.empty() || part.isColumn() || part.is(Operation::Window))
        return std::move(value);
    return Expression::of(Operation::Choice, {spelled(Expression::of(Operation::And, std::move(guards))),
                                              std::move(value), Expression::ofNumber(NAN)});
}

Expression Lowering::keyOrNull(const Expression& side) {
    return orNull(asKey(side));
}

Lowering::Guarded Lowering::window(const Expression& whole) {
    Expression lowered = whole;
    lowered.operands[0] = orNull(whole.left());
    for (Expression& list : std::span(lowered.operands).subspan(1))
        for (Expression& key : list.operands)
            key = orNull(key.isInverse ? Expression::of(Operation::Add, {key}) : key);
    lowered.isInverse = false;
    Guarded all;
    all.value = known(spelled(std::move(lowered)), all.guards);
    requireSmall(all);
    return all;
}

Lowering::Guarded Lowering::combination(const Expression& whole) {
    Guarded all{{whole.operation, whole.type, whole.relation}};
    all.value.function = whole.function;
    Expressions conditions;
    for (const Expression& operand : whole.operands) {
        auto [value, guards] = valueOf(operand.type == ValueType::Truth ? asNumber(operand) : operand);
        addOnce(all.guards, guards);
        value.isInverse = false;
        if (whole.is(Operation::Multiply) && operand.isInverse)
            conditions.push_back(Expression::comparison(value, Relation::Unequal, {}));
        all.value.operands.emplace_back(std::move(value)).isInverse = operand.isInverse;
    }
    if (const Expression* domain = whole.function ? whole.function->domainTree() : nullptr)
        conditions.push_back(substituted(*domain, all.value.operands));
    for (const Expression& condition : isGuarded_ ? Expressions() : conditions)
        if (Expression guard = respelled(condition); !guard.is(Operation::Number) || guard.number == 0) {
            addOnce(all.guards, {std::move(guard)});
            ++guardsMade_;
        }
    all.value.tolerance = whole.tolerance;
    all.value.isRelative = whole.isRelative;
    all.value =
        whole.is(Operation::Compare)
            ? loosened(std::move(all.value), table_ != nullptr && !isGuarded_ ? errorOf(whole, *table_) : 0)
            : spelled(std::move(all.value));
    if (whole.function)
        requireSmall(all);
    return all;
}

Expression Lowering::loosened(Expression comparison, double error) {
    const Relation relation = comparison.relation;
    const bool isStrict = relation == Relation::Less || relation == Relation::More;
    const double leeway =
        roundToDigits((isStrict ? -error : error) + (comparison.isRelative ? 0 : comparison.tolerance), 15);
    if (leeway == 0 && !comparison.isRelative)
        return spelled(std::move(comparison));
    const auto absolute = [this](const Expression& value) { return spelled(called("abs", {value})); };
    const Expression& left = comparison.left();
    const Expression& right = comparison.right();
    Expression slack = Expression::ofNumber(leeway);
    if (comparison.isRelative)
        slack = Expression::of(
            Operation::Add,
            {Expression::of(
                 Operation::Multiply,
                 {Expression::ofNumber(roundToDigits(comparison.tolerance / 100, 15)), absolute(right)}),
             slack});
    if (relation == Relation::Equal || relation == Relation::Unequal)
        return Expression::comparison(absolute(Expression::of(Operation::Add, {left, right.inverse()})),
                                      relation == Relation::Equal ? Relation::AtMost : Relation::More, slack);
    return Expression::comparison(
        left, relation,
        Expression::of(Operation::Add, {right, relation < Relation::Equal ? slack : slack.inverse()}));
}

Expression Lowering::respelled(Expression tree) {
    if (tree.is(Operation::Compare) && tree.operands.size() > 2)
        tree = paired(tree);
    const bool isInverse = tree.isInverse;
    for (Expression& operand : tree.operands)
        if (operand.operation >= Operation::Add && !operand.is(Operation::Window))
            operand = respelled(std::move(operand));
    tree = spelled(std::move(tree));
    tree.isInverse = isInverse;
    return tree;
}

/// Its operands are spelled already.
Expression Lowering::spelled(Expression part) {
    part = folded(std::move(part));
    Expressions& operands = part.operands;
    if (part.is(Operation::Number) || part.isColumn() ||
        (part.operation >= Operation::Among && part.operation <= Operation::Known))
        return part;
    const std::string_view key = keyOf(part);
    const auto own = dialect_.find(key);
    const bool isVariadicCall = part.function != nullptr && part.function->isVariadic;
    if (isVariadicCall && operands.size() == 1)
        return std::move(operands[0]);
    const bool takesTwo = isVariadicCall && (own == dialect_.end() || own->second.separator.empty());
    const bool nests = isVariadicCall || part.is(Operation::And) || part.is(Operation::Or) ||
                       (part.is(Operation::Add) && isGuarded_);
    if (nests && operands.size() > (takesTwo ? 2 : mostOperands)) {
        const auto half = operands.begin() + std::ssize(operands) / 2;
        const auto joined = [&](Expressions some) {
            return spelled(isVariadicCall ? Expression::call(*part.function, std::move(some))
                                          : Expression::of(part.operation, std::move(some)));
        };
        return joined({joined({operands.begin(), half}), joined({half, operands.end()})});
    }
    if (isWholePower(part) && part.right().number > 0 &&
        (own == dialect_.end() || own->second.rank == Rank::Atom))
        return Expression::of(Operation::Multiply,
                              Expressions(static_cast<std::size_t>(part.right().number), part.left()));
    if (part.function != nullptr && part.function->trait == Function::Trait::OfPattern &&
        !isPortable(part.right().name))
        throw Unsayable("such pattern");
    if (key.empty() || own != dialect_.end())
        return part;
    if (const Expression* definition = part.function ? part.function->definitionTree() : nullptr)
        return respelled(substituted(*definition, operands));
    throw Unsayable(key);
}

bool canSay(const Law& law, const Dialect& dialect) {
    if (law.indexed)
        return !law.indexed->phrase.has(Operation::Circuit);
    try {
        Lowering(dialect).keeps(law.type == Law::Type::Tests ? law.statement() : agreesWithEarlierRows(law));
    } catch (const Unsayable&) {
        return false;
    }
    return true;
}

std::vector<Law> entriesAsLaws(const Law& lookup) {
    const Expressions sides = lookup.sides();
    std::vector<Law> laws;
    for (std::size_t first = 0; first < lookup.entries.size(); first += sides.size()) {
        Expressions tests;
        for (const Expression& side : sides) {
            const std::string& label = lookup.entries[first + tests.size()];
            const Expression value = valueOfLabel(label, side.type).value_or(Expression::ofLabel(label));
            Expression& test =
                tests.emplace_back(side.isColumn() ? Expression::among(side.column, {&label, 1})
                                                   : Expression::comparison(side, Relation::Equal, value));
            test.tolerance =
                side.isColumn() || value.number == 0 ? 0 : decimal(5, decade(value.number) - keyDigits);
        }
        laws.push_back(Law::of({tests.back()}, {tests.begin(), tests.end() - 1}));
    }
    return laws;
}

Expression agreesWithEarlierRows(const Law& law) {
    const bool isKey = law.type == Law::Type::Key;
    const Expression own = isKey ? Expression::ofNumber(1) : asKey(law.value);
    Expression earlier = called(isKey ? "running_total" : "first", {own});
    earlier.operands.resize(3, {Operation::List});
    std::ranges::transform(law.key, std::back_inserter(earlier.operands[1].operands), asKey);
    return Expression::comparison(own, Relation::Equal, std::move(earlier));
}

} // namespace fenceline
