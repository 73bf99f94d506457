#include "engine/store/law_cbor.h"

#include "engine/model/functions.h"
#include "engine/model/grammar.h"
#include "engine/model/law_text.h"

// Saved files depend on these names and on the numbers of the enumerations.

namespace fenceline {

/// As its name and how many operands it takes.
template <>
struct cbor::Packed<const Function*> {
    static QCborValue write(const Function* function) {
        return function
                   ? QCborArray{cbor::write(std::string(function->name)), cbor::write(function->takes.size())}
                   : QCborValue(nullptr);
    }
    static void read(const QCborValue& stored, const Function*& function) {
        function = stored.isNull()
                       ? nullptr
                       : findFunction(stored[0].toByteArray().toStdString(), stored[1].toInteger());
        require(stored.isNull() || function != nullptr);
    }
};

template <>
struct cbor::Fields<Expression> {
    static void of(auto& visit, auto& value) {
        visit("operation", value.operation);
        visit("type", value.type);
        visit("relation", value.relation);
        visit("isInverse", value.isInverse);
        visit("isRelative", value.isRelative);
        visit("number", value.number);
        visit("column", value.column);
        visit("operands", value.operands);
        visit("function", value.function);
        visit("tolerance", value.tolerance);
        visit("name", value.name);
    }
};

template <>
struct cbor::Fields<Cell> {
    static void of(auto& visit, auto& value) {
        visit("column", value.column);
        visit("name", value.name);
        visit("holdsLabels", value.holdsLabels);
    }
};

/// As its text, with the cells that it was read on.
template <>
struct cbor::Packed<IndexedRule> {
    static QCborValue write(const IndexedRule& rule) {
        return QCborArray{cbor::write(indexedText(rule)), cbor::write(rule.cells)};
    }
    static void read(const QCborValue& stored, IndexedRule& rule) {
        std::string text;
        std::vector<Cell> cells;
        cbor::read(stored[0], text);
        cbor::read(stored[1], cells);
        rule = *readIndexed(text, CellIndex(std::move(cells)));
        require(isStatement(rule));
    }
};

template <>
struct cbor::Fields<Law> {
    static void of(auto& visit, auto& value) {
        visit("type", value.type);
        visit("conditions", value.conditions);
        visit("tests", value.tests);
        visit("key", value.key);
        visit("value", value.value);
        visit("entries", value.entries);
        visit("indexed", value.indexed);
    }
};

namespace {

template <typename Value>
Value partOf(const QCborValue& stored, const char* name) {
    Value value{};
    cbor::read(stored[QLatin1String(name)], value);
    return value;
}

Expression arithmeticOfFormat3(const QCborValue& stored) {
    constexpr std::array operations{Operation::Number, Operation::Number,   Operation::Column,
                                    Operation::Add,    Operation::Multiply, Operation::Total};
    const auto kind = partOf<std::size_t>(stored, "type");
    cbor::require(kind < operations.size());
    Expression part{.operation = operations.at(kind),
                    .type = kind == 1 ? ValueType::Date : ValueType::Number,
                    .isInverse = partOf<bool>(stored, "isInverse"),
                    .number = partOf<double>(stored, "number"),
                    .column = partOf<std::size_t>(stored, "column")};
    for (const QCborValue operand : stored[QLatin1String("operands")].toArray())
        part.operands.push_back(arithmeticOfFormat3(operand));
    return part;
}

Expression testOfFormat3(const QCborValue& stored) {
    constexpr std::array operations{Operation::Compare, Operation::Among, Operation::Blank,
                                    Operation::Multiple};
    const auto kind = partOf<std::size_t>(stored, "type");
    cbor::require(kind < operations.size());
    Expression test =
        Expression::of(operations.at(kind), {arithmeticOfFormat3(stored[QLatin1String("left")])});
    if (test.is(Operation::Compare) || test.is(Operation::Multiple))
        test.operands.push_back(arithmeticOfFormat3(stored[QLatin1String("right")]));
    std::ranges::transform(partOf<std::vector<std::string>>(stored, "labels"),
                           std::back_inserter(test.operands), Expression::ofLabel);
    test.relation = partOf<Relation>(stored, "relation");
    test.tolerance = partOf<double>(stored, "tolerance");
    test.isRelative = partOf<bool>(stored, "isRelative");
    return test;
}

Law lawOfFormat3(const QCborValue& stored) {
    const QCborArray tests = stored[QLatin1String("tests")].toArray();
    if (tests.at(0)[QLatin1String("indexed")].isArray())
        return Law::over(partOf<std::shared_ptr<const IndexedRule>>(tests.at(0), "indexed"));
    Law law = Law::ofKey(partOf<std::vector<std::size_t>>(stored, "key"));
    law.type = partOf<Law::Type>(stored, "type");
    law.entries = partOf<std::vector<std::string>>(stored, "entries");
    if (law.type == Law::Type::Lookup)
        law.value = Expression::ofColumn(partOf<std::size_t>(stored, "value"));
    for (const QCborValue test : stored[QLatin1String("conditions")].toArray())
        law.conditions.push_back(testOfFormat3(test));
    for (const QCborValue test : tests)
        law.tests.push_back(testOfFormat3(test));
    return law;
}

} // namespace

QCborValue cbor::Packed<Law>::write(const Law& law) {
    return writeFields(law);
}

void cbor::Packed<Law>::read(const QCborValue& stored, Law& law) {
    if (stored[QLatin1String("indexed")].isUndefined())
        law = lawOfFormat3(stored);
    else
        readFields(stored, law);
    // Another build may number labels otherwise.
    law.changeEachPart([](Expression& part) {
        part.number = part.is(Operation::Label) ? labelNumber(part.name) : part.number;
    });
}

} // namespace fenceline
