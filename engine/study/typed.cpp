#include "engine/study/typed.h"

#include "engine/data/arrays.h"
#include "engine/measure/exact.h"
#include "engine/measure/faults.h"
#include "engine/model/whole_days.h"

#include <utility>

namespace fenceline {
namespace {

using Type = Expression::Type;

/// water/cement <= 0.6 is water <= 0.6*cement, if cement is positive in every row.
void clearDivisor(Expression& quotient, Expression& other, const CodedTable& table) {
    const auto mayBeNegative = [&](const Expression& part) {
        return part.type > Type::Product || part.number < 0 ||
               (part.isColumn() && !(table[part.column].extent.min > 0)) ||
               std::ranges::any_of(part.operands, &Expression::isInverse);
    };
    if (quotient.type != Type::Product || !quotient.operands.back().isInverse ||
        other.has(&Expression::isColumn) || quotient.operands.back().has(mayBeNegative))
        return;
    other = {.type = Type::Product,
             .operands = {other, quotient.operands.back().inverse()},
             .position = other.position,
             .length = other.length};
    quotient.operands.pop_back();
}

bool isBound(const Test& test, const Points& points) {
    const auto needsLaw = [&](const Expression& part) {
        return part.type == Type::Total ||
               (part.isColumn() && std::ranges::count(points.positions(), part.column) == 0);
    };
    const auto isCurve = [](const Expression& part) {
        return part.type == Type::Call && part.function != Primitive::Square;
    };
    const auto multiplies = [](const Expression& part) {
        return part.type == Type::Product && std::ranges::count_if(part.operands, [](const Expression& each) {
                                                 return each.has(&Expression::isColumn);
                                             }) > 1;
    };
    return test.type == Test::Type::Comparison && !test.isNegated() && !test.isRelative &&
           !test.left.has(needsLaw) && !test.right.has(needsLaw) &&
           (!test.isFormula() || !test.right.has(multiplies) || test.right.has(isCurve));
}

std::vector<Constraint> boundsOf(Statement statement, const Study& study) {
    const CodedTable& table = *study.part.table;
    std::vector<Extent> extents;
    for (const Column& column : table.table().columns)
        extents.push_back(column.extent);
    for (Test& test : statement.law.tests)
        if (test.tolerance == 0) {
            clearDivisor(test.left, test.right, table);
            clearDivisor(test.right, test.left, table);
        }
    // A strict bound lies a billionth of the sum's size inside, which no cell that a person wrote falls
    // within.
    const auto hair = [&](const Form& form) { return decimal(1, decade(sizeOf(form, extents)) - 9); };
    return study.points.fromTable(constraintsOf(statement, wholeColumns(extents), hair));
}

/// Of a comparison of sums: the sign of each time in it, and how many plain dates it has.
struct DateTerms {
    std::vector<bool> areTimesAdded;
    std::size_t plainDates = 0;
    bool isInWholeDays = true;

    void add(const Expression& part, bool isAdded, const CodedTable& table) {
        const bool isDate =
            part.type == Type::Date || (part.isColumn() && table[part.column].type == ColumnType::Date);
        const bool isWholeDays = part.isColumn() ? table[part.column].extent.whole : isWhole(part.number);
        if (part.isColumn() && isDate && !isWholeDays)
            areTimesAdded.push_back(isAdded);
        else if (!isWholeDays || part.type > Type::Sum)
            isInWholeDays = false;
        plainDates += isDate && isWholeDays ? 1 : 0;
        for (const Expression& operand : part.operands)
            add(operand, isAdded != operand.isInverse, table);
    }
};

/// Where they compare a time with a plain date, the user means its day.
Law withWholeDays(Law law, const CodedTable& table) {
    for (std::vector<Test>* tests : {&law.conditions, &law.tests})
        for (const Test& test : std::exchange(*tests, {})) {
            DateTerms terms;
            terms.add(test.left, true, table);
            terms.add(test.right, false, table);
            const bool meansDay = test.type == Test::Type::Comparison && test.tolerance == 0 &&
                                  terms.isInWholeDays && terms.areTimesAdded.size() == 1 &&
                                  terms.plainDates == 1;
            std::ranges::move(meansDay ? onWholeDays(test, terms.areTimesAdded[0]) : std::vector{test},
                              std::back_inserter(*tests));
        }
    return law;
}

} // namespace

std::vector<Finding> typedFindings(std::string_view text, const Study& study) {
    const CodedTable& table = *study.part.table;
    Vocabulary vocabulary{std::vector<std::string>(table.names().size()),
                          std::vector<ColumnType>(table.names().size())};
    for (const std::size_t column : study.part.columns) {
        vocabulary.names[column] = table.names()[column];
        vocabulary.types[column] = table[column].type;
    }
    vocabulary.cells = std::make_shared<const CellIndex>(cellsIn(study.part, study.points.positions()));
    std::vector<Finding> findings;
    for (const Statement& statement : readStatements(text, vocabulary)) {
        const Law& law = statement.law;
        const std::size_t first = findings.size();
        Finding given{.kind = Kind::Given, .origin = Origin::User};
        if (law.type == Law::Type::Tests && law.conditions.empty() &&
            std::ranges::all_of(law.tests, [&](const Test& test) { return isBound(test, study.points); })) {
            for (const Constraint& constraint : boundsOf(statement, study))
                findings.emplace_back(given).constraint = constraint;
        } else {
            findings.emplace_back(given).law = std::make_shared<const Law>(
                law.type == Law::Type::Lookup ? withEntries(law, study.part)
                                              : withWholeDays(lawOf(statement), table));
        }
        if (findings.size() == first + 1)
            findings.back().wording = statement.wording;
    }
    return findings;
}

std::vector<Finding> typedConditions(std::string_view text, const Study& study) {
    if (text.find_first_not_of(" \t\n;") == std::string_view::npos)
        return {};
    std::vector<Finding> conditions = typedFindings(text, study);
    if (std::ranges::any_of(
            conditions, [](const Finding& each) { return each.law && each.law->type != Law::Type::Tests; }))
        throw ParseError("Expected a condition on one row, and no key or lookup", 0, text.size());
    return conditions;
}

Objective typedObjective(std::string_view text, bool maximises, const Study& study) {
    try {
        return parseObjective(study.points.names(), text, maximises);
    } catch (const ParseError& error) {
        for (const Array& array : findArrays(study.part.table->table(), study.part.columns))
            if (const std::size_t place = text.find(array.name + '['); place != std::string_view::npos)
                throw ParseError(
                    "Expected a column outside the arrays, such as a cost that is computed from their cells",
                    place, array.name.size());
        for (const std::size_t column :
             except(study.part.columns, unitedAll(std::array{study.points.positions()})))
            if (const std::string& name = study.part.table->names()[column];
                text.substr(error.position).starts_with(quotedName(name)))
                throw ParseError("Expected a column of numbers", error.position, quotedName(name).size());
        throw;
    }
}

} // namespace fenceline
