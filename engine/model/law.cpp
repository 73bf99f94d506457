#include "engine/model/law.h"

#include <algorithm>

namespace fenceline {

Law Law::of(std::vector<Expression> tests, std::vector<Expression> conditions) {
    return {Type::Tests, std::move(conditions), std::move(tests)};
}

Law Law::ofKey(std::span<const std::size_t> columns) {
    Law law{Type::Key};
    for (const std::size_t column : columns)
        law.key.push_back(Expression::ofColumn(column));
    return law;
}

Law Law::ofLookup(std::size_t key, std::size_t value) {
    return {.type = Type::Lookup, .key = {Expression::ofColumn(key)}, .value = Expression::ofColumn(value)};
}

bool Law::isAboutSingleColumns() const {
    return type == Type::Tests && conditions.empty() && !indexed &&
           std::ranges::all_of(tests, [](const Expression& test) {
               return columnsOf(test).size() == 1 && !test.has(Operation::Window);
           });
}

bool Law::isAboutOneRow() const {
    return type != Type::Key && std::ranges::none_of(expressions(), [](const Expression& each) {
               return each.has(Operation::Window);
           });
}

Expression Law::statement() const {
    Expression all = Expression::of(Operation::And, tests);
    return conditions.empty() ? all
                              : Expression::of(Operation::Implies,
                                               {Expression::of(Operation::And, conditions), std::move(all)});
}

std::span<const Expression> Law::values() const {
    return value.is(Operation::List) ? value.operands : std::span(&value, type == Type::Lookup ? 1 : 0);
}

std::vector<Expression> Law::sides() const {
    std::vector<Expression> all = key;
    std::ranges::copy(values(), std::back_inserter(all));
    return all;
}

std::vector<Expression> Law::expressions() const {
    std::vector<Expression> all = sides();
    all.insert(all.end(), conditions.begin(), conditions.end());
    all.insert(all.end(), tests.begin(), tests.end());
    return all;
}

void Law::changeEachPart(const std::function<void(Expression&)>& change) {
    for (std::vector<Expression>* some : {&key, &conditions, &tests})
        for (Expression& each : *some)
            each.changeEachPart(change);
    value.changeEachPart(change);
}

bool Law::operator==(const Law& other) const {
    if (indexed || other.indexed)
        return indexed && other.indexed && *indexed == *other.indexed;
    return type == other.type && conditions == other.conditions && tests == other.tests && key == other.key &&
           value == other.value;
}

std::vector<Law> singleLookupsOf(const Law& lookup) {
    const std::size_t width = lookup.key.size() + lookup.values().size();
    std::vector<Law> all;
    for (const Expression& value : lookup.values()) {
        const std::size_t side = lookup.key.size() + all.size();
        Law& law = all.emplace_back(Law{.type = Law::Type::Lookup, .key = lookup.key, .value = value});
        for (std::span rest(lookup.entries); !rest.empty(); rest = rest.subspan(width))
            if (!rest[side].empty()) {
                std::ranges::copy(rest.first(law.key.size()), std::back_inserter(law.entries));
                law.entries.push_back(rest[side]);
            }
    }
    return all;
}

bool limitsStep(const Law& law) {
    return law.conditions.empty() && law.tests.size() == 1 && law.tests[0].is(Operation::Compare) &&
           law.tests[0].relation == Relation::AtMost && law.tests[0].right().is(Operation::Number) &&
           law.tests[0].has([](const Expression& part) { return part.calls("previous"); });
}

bool isWellFormed(const Law& law, std::size_t width) {
    const auto isWithin = [width](std::size_t column) { return column < width; };
    const auto isComplete = [](const Expression& each) {
        return isWellFormed(each) && each.has(Operation::Column) && !each.is(Operation::List);
    };
    const std::vector<Expression> all = law.expressions();
    if (!std::ranges::all_of(columnsOf(law), isWithin) || law.type > Law::Type::Key ||
        !std::ranges::all_of(all, isComplete))
        return false;
    if (law.indexed)
        return law.type == Law::Type::Tests && all.empty();
    if (law.type == Law::Type::Tests)
        return law.key.empty() && !law.tests.empty() &&
               std::ranges::count(all, ValueType::Truth, &Expression::type) == std::ssize(all);
    return !law.key.empty() && law.key.size() <= widestKey && law.tests.empty() && law.conditions.empty() &&
           (law.type == Law::Type::Key) == law.values().empty() && law.entries.size() % all.size() == 0;
}

std::vector<Expression> referencesOf(const Law& law) {
    std::vector<Expression> references;
    for (const Expression& whole : law.expressions())
        whole.forEachPart([&](const Expression& part) {
            if (part.is(Operation::OtherSheet))
                references.push_back(part);
        });
    return references;
}

std::vector<std::size_t> columnsOf(const Law& law) {
    return law.indexed ? law.indexed->columns : columnsOf(law.expressions());
}

} // namespace fenceline
