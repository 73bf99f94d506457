#include "engine/study/typed.h"

#include "engine/data/arrays.h"
#include "engine/measure/exact.h"
#include "engine/measure/faults.h"
#include "engine/model/whole_days.h"

#include <utility>

namespace fenceline {
namespace {

/// water/cement <= 0.6 is water <= 0.6*cement, if cement is positive in every row.
void clearDivisor(Expression& quotient, Expression& other, const CodedTable& table) {
    const auto mayBeNegative = [&](const Expression& part) {
        return part.operation > Operation::Multiply || part.number < 0 ||
               (part.isColumn() && !(table[part.column].extent.min > 0)) ||
               std::ranges::any_of(part.operands, &Expression::isInverse);
    };
    if (!quotient.is(Operation::Multiply) || !quotient.operands.back().isInverse ||
        other.has(&Expression::isColumn) || quotient.operands.back().has(mayBeNegative))
        return;
    other = {.operation = Operation::Multiply,
             .operands = {other, quotient.operands.back().inverse()},
             .position = other.position,
             .length = other.length};
    quotient.operands.pop_back();
}

bool isBound(const Expression& test, const Points& points) {
    const auto needsLaw = [&](const Expression& part) {
        return part.isColumn() && std::ranges::count(points.positions(), part.column) == 0;
    };
    const auto isCurve = [](const Expression& part) {
        return part.is(Operation::Call) && !part.calls("power");
    };
    const auto multiplies = [](const Expression& part) {
        return part.is(Operation::Multiply) &&
               std::ranges::count_if(
                   part.operands, [](const Expression& each) { return each.has(&Expression::isColumn); }) > 1;
    };
    return test.operation == Operation::Compare && !test.isNegated() && !test.isRelative &&
           isSumOfTerms(test.left()) && isSumOfTerms(test.right()) && !test.has(needsLaw) &&
           (!test.isFormula() || !test.right().has(multiplies) || test.right().has(isCurve));
}

std::vector<Constraint> boundsOf(Statement statement, const Study& study) {
    const CodedTable& table = *study.part.table;
    std::vector<Extent> extents;
    for (const Column& column : table.table().columns)
        extents.push_back(column.extent);
    for (Expression& test : statement.law.tests)
        if (test.tolerance == 0) {
            clearDivisor(test.operands[0], test.operands[1], table);
            clearDivisor(test.operands[1], test.operands[0], table);
        }
    // A strict bound lies a billionth of the sum's size inside, which no cell that a person wrote falls
    // within.
    const auto strictMargin = [&](const Form& form) { return decimal(1, decade(sizeOf(form, extents)) - 9); };
    return study.points.fromTable(constraintsOf(statement, wholeColumns(extents), strictMargin));
}

/// Of a comparison of sums: the sign of each time in it, and how many plain dates it has.
struct DateTerms {
    std::vector<bool> areTimesAdded;
    std::size_t plainDates = 0;
    bool isInWholeDays = true;

    void add(const Expression& part, bool isAdded, const CodedTable& table) {
        const bool isDate = part.type == ValueType::Date && part.operands.empty();
        const bool isWholeDays = part.isColumn() ? table[part.column].extent.whole : isWhole(part.number);
        if (part.isColumn() && isDate && !isWholeDays)
            areTimesAdded.push_back(isAdded);
        else if (!isWholeDays || part.operation > Operation::Add)
            isInWholeDays = false;
        plainDates += isDate && isWholeDays ? 1 : 0;
        for (const Expression& operand : part.operands)
            add(operand, isAdded != operand.isInverse, table);
    }
};

/// Where they compare a time with a plain date, the user means its day.
std::vector<Expression> withWholeDays(std::span<const Expression> parts, bool areJoined,
                                      const CodedTable& table) {
    std::vector<Expression> all;
    for (Expression part : parts) {
        DateTerms terms;
        if (part.is(Operation::Compare) && part.tolerance == 0) {
            terms.add(part.left(), true, table);
            terms.add(part.right(), false, table);
        }
        if (!terms.isInWholeDays || terms.areTimesAdded.size() != 1 || terms.plainDates != 1) {
            part.operands = withWholeDays(part.operands, part.is(Operation::And), table);
            all.push_back(std::move(part));
        } else if (std::vector<Expression> tests = onWholeDays(part, terms.areTimesAdded[0]); areJoined) {
            std::ranges::move(tests, std::back_inserter(all));
        } else {
            all.emplace_back(Expression::of(Operation::And, std::move(tests))).isInverse = part.isInverse;
        }
    }
    return all;
}

Law lawOn(Law typed, const TablePart& part) {
    typed.conditions = withWholeDays(typed.conditions, true, *part.table);
    typed.tests = withWholeDays(typed.tests, true, *part.table);
    return typed.type == Law::Type::Lookup ? withEntries(std::move(typed), part) : typed;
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
    const CellIndex cells(cellsIn(study.part, study.points.positions()));
    vocabulary.cells = &cells;
    vocabulary.sheets = table.otherSheets();
    std::vector<Finding> findings;
    for (const Statement& statement : readStatements(text, vocabulary)) {
        const Law& law = statement.law;
        const std::size_t first = findings.size();
        Finding given{.kind = Kind::Given, .origin = Origin::User};
        if (!law.tests.empty() && law.conditions.empty() &&
            std::ranges::all_of(law.tests,
                                [&](const Expression& test) { return isBound(test, study.points); })) {
            for (const Constraint& constraint : boundsOf(statement, study))
                findings.emplace_back(given).constraint = constraint;
        } else {
            findings.emplace_back(given).law = std::make_shared<const Law>(lawOn(law, study.part));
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
    if (std::ranges::any_of(conditions, [](const Finding& each) {
            return each.law && (each.law->type != Law::Type::Tests || !each.law->isAboutOneRow());
        }))
        throw ParseError("Expected a condition on one row, and no key, lookup or function across rows", 0,
                         text.size());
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
