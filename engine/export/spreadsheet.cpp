#include "engine/base/error.h"
#include "engine/data/blank_words.h"
#include "engine/export/dialects.h"
#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/export/law_columns.h"
#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/read/workbook.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

std::string cellOf(std::size_t position) {
    return columnLetters(position) + '2';
}

/// Tests for the codes and the words that stand for a blank in the column.
std::vector<std::string> markedBlanks(const Column& column, std::size_t position) {
    std::vector<std::string> tests;
    for (const double code : column.codeValues())
        tests.push_back(fmt::format("{}={}", cellOf(position), numberText(code)));
    for (const std::string& word : wordsReadAsBlanks(column))
        tests.push_back(fmt::format("EXACT(TRIM({}),{})", cellOf(position), inQuotes(word)));
    return tests;
}

std::string hasLabel(std::size_t column, const std::string& label) {
    // A spreadsheet writes its own TRUE, and TRIM also joins the blanks inside a text.
    if (labelKey(label) == "true" || labelKey(label) == "false")
        return fmt::format("LOWER(TRIM({}))={}", cellOf(column), inQuotes(labelKey(label)));
    return fmt::format(fmt::runtime(label.find(' ') == std::string::npos
                                        ? "EXACT(TRIM({0}),{1})"
                                        : "AND(EXACT(TRIM({0}),TRIM({1})),ISNUMBER(FIND({1},{0})))"),
                       cellOf(column), inQuotes(label));
}

/// What a formula says of the cells of row 2.
struct SheetCells {
    const CodedTable& table;

    std::optional<Printed> operator()(const Expression& part, const Printer& print) const {
        switch (part.operation) {
        case Operation::Number:
            return part.type == ValueType::Date
                       ? std::optional(Printed{fmt::format("(DATE(1970,1,1)+{})", numberText(part.number))})
                       : std::nullopt;
        case Operation::Label: return Printed{inQuotes(part.name)};
        case Operation::Column:
            return Printed{fmt::format(fmt::runtime(part.type == ValueType::Text ? "TRIM({})" : "{}"),
                                       cellOf(part.column))};
        case Operation::Blank: return Printed{isBlank(part.left().column), Rank::Compare};
        case Operation::Known: return Printed{isKnown(part.left().column)};
        case Operation::Among: return Printed{isAmong(part, print)};
        default: return std::nullopt;
        }
    }

    std::string isBlank(std::size_t column) const {
        const std::string isEmpty = fmt::format(R"(TRIM({})="")", cellOf(column));
        const std::vector<std::string> marked = markedBlanks(table[column], column);
        return marked.empty() ? isEmpty : fmt::format("OR({},{})", isEmpty, fmt::join(marked, ","));
    }

    std::string isKnown(std::size_t column) const {
        if (!isQuantity(table[column].type))
            return fmt::format("NOT({})", isBlank(column));
        return fmt::format(fmt::runtime(table[column].missingCodes.empty() ? "ISNUMBER({0})"
                                                                           : "AND(ISNUMBER({0}),NOT({1}))"),
                           cellOf(column), isBlank(column));
    }

    std::string isAmong(const Expression& test, const Printer& print) const {
        const std::size_t column = test.left().column;
        std::vector<std::string> parts;
        for (const Expression& label : std::span(test.operands).subspan(1)) {
            const std::optional<Expression> value = valueOfLabel(label.name, valueTypeOf(table[column].type));
            parts.push_back(value ? fmt::format("{}={}", cellOf(column), print(*value))
                                  : hasLabel(column, label.name));
        }
        return fmt::format("OR({})", fmt::join(parts, ","));
    }
};

std::string formulaOf(const Law& law, const CodedTable& table) {
    const SheetCells cells{table};
    if (law.type == Law::Type::Tests)
        return Printer{spreadsheetDialect(), cells}(Lowering(spreadsheetDialect(), &table).keeps(law));
    std::vector<std::string> guards;
    std::string same = "1";
    for (const Expression& part : law.key) {
        guards.push_back(cells.isKnown(part.column));
        same += fmt::format("*({0}$2:{0}2={0}2)", columnLetters(part.column));
    }
    return fmt::format("IF(AND({}),SUMPRODUCT({})=1,TRUE)", fmt::join(guards, ","), same);
}

Notation notationOf(const Result& result) {
    std::vector<std::string> cells(result.positions.size());
    std::ranges::transform(result.positions, cells.begin(), cellOf);
    return {&spreadsheetDialect(), cells};
}

/// A heading, and a formula for row 2.
using FormulaColumn = std::pair<std::string, std::string>;

FormulaColumn constraintCells(const Result& result) {
    const Notation notation = notationOf(result);
    std::vector<std::string> used;
    std::vector<std::string> legend;
    std::string coded;
    for (const std::size_t column : usedColumns(result.constraints())) {
        used.push_back(notation.names[column]);
        for (const ModelColumn field = result.field(column); const double code : field.missingCodes)
            coded += fmt::format(",{}={}", used.back(), numberText(code));
        legend.push_back(fmt::format("{}: {}", columnLetters(result.positions[column]),
                                     quotedName(result.columns[column])));
    }
    const Clauses clauses(result, [&](const Finding& finding) {
        const double slack = allowance(finding.constraint, result.extents);
        Clauses::Texts parts =
            infixComparisons(finding.constraint, notation, slack > 0 ? numberText(slack) : "");
        for (std::string& part : parts) {
            std::erase(part, ' ');
            part = isLinear(finding.constraint.form) ? part : fmt::format("IFERROR({},FALSE)", part);
        }
        return parts;
    });
    Clauses::Texts tests = clauses.common;
    if (!clauses.alternatives.empty())
        tests.push_back(fmt::format("OR({})", fmt::join(clauses.eachAlternative("AND({})", ","), ",")));
    // A blank cell would count as 0, so a row with one gets no verdict.
    const std::string hasBlank =
        fmt::format(fmt::runtime(coded.empty() ? "COUNT({})<{}" : "OR(COUNT({})<{}{})"), fmt::join(used, ","),
                    used.size(), coded);
    const std::string formula = fmt::format(R"(=IF({},"",AND({})))", hasBlank, fmt::join(tests, ","));
    if (tests.size() > 255 || formula.size() > 8192)
        throw Error("A spreadsheet formula holds at most 255 comparisons and 8,192 characters, and this one "
                    "would have {} and {}. "
                    "Switch some constraints off, or choose another format.",
                    tests.size(), formula.size());
    return {fmt::format("Feasible ({})", fmt::join(legend, " / ")), formula};
}

} // namespace

bool fitsSpreadsheet(const Law& law) {
    if (law.type == Law::Type::Key)
        return std::ranges::all_of(law.key, &Expression::isColumn);
    if (law.type == Law::Type::Lookup || law.indexed || !canSay(law, spreadsheetDialect()))
        return false;
    // A formula is one line of at most 8,192 characters, and a text in it has at most 255.
    std::size_t length = 0;
    Lowering(spreadsheetDialect()).keeps(law).forEachPart([&](const Expression& part) {
        length += part.is(Operation::Known) || part.is(Operation::Blank) ? 80 : 20;
        if (const std::string& label = part.name; part.is(Operation::Label))
            length += label.size() > 127 || oneLine(label) != label ? 8192 : hasLabel(0, label).size();
    });
    return length < 8000;
}

std::string spreadsheetText(const Result& result) {
    std::vector<FormulaColumn> all;
    if (!result.findings.empty())
        all.push_back(constraintCells(result));
    if (const std::optional<Objective>& objective = result.goal.objective) {
        std::string value = notationOf(result).sum(objective->form, objective->constant);
        std::erase(value, ' ');
        all.emplace_back(fmt::format("Objective ({})", objectiveText(*objective, result.columns)),
                         '=' + value);
    }
    for (const Finding& finding : result.laws) {
        const bool fits = fitsSpreadsheet(*finding.law);
        all.emplace_back(fmt::format("{}: {}", fits ? "Keeps" : "Left out, as a formula cannot say it",
                                     commentOn(finding, result)),
                         fits ? '=' + formulaOf(*finding.law, *result.table) : "");
    }
    FormulaColumn lines;
    for (const auto& [heading, formula] : all) {
        lines.first += heading + '\t';
        lines.second += formula + '\t';
    }
    lines.first.back() = lines.second.back() = '\n';
    return lines.first + lines.second;
}

} // namespace fenceline
