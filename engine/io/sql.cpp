#include "engine/base/error.h"
#include "engine/io/array_variables.h"
#include "engine/io/export.h"
#include "engine/io/identifiers.h"
#include "engine/io/infix.h"
#include "engine/io/logic.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

using Texts = Logic::Texts;

constexpr std::string_view daysPattern = "(julianday({}) - 2440587.5)";

std::string stringLiteral(std::string_view text) {
    std::string quoted = "'";
    for (const char character : text) {
        if (character == '\0')
            quoted += "' || char(0) || '";
        else
            quoted.append(character == '\'' ? 2 : 1, character);
    }
    return quoted + '\'';
}

std::string stringLiterals(Texts texts) {
    std::ranges::transform(texts, texts.begin(), stringLiteral);
    return fmt::format("{}", fmt::join(texts, ", "));
}

/// A cast reads the number that a text begins with.
std::string daysOf(const std::string& text, const std::optional<DateSpelling>& spelling) {
    std::string standard = fmt::format(daysPattern, text);
    if (!spelling)
        return standard;
    const auto after = [](const std::string& whole, char mark) {
        return fmt::format("substr({0}, instr({0} || '{1}', '{1}') + 1)", whole, mark);
    };
    const auto number = [](const std::string& part) { return fmt::format("CAST({} AS INTEGER)", part); };
    const std::string second = after(text, spelling->separator);
    const std::array parts{number(text), number(second), number(after(second, spelling->separator))};
    const auto [year, month, day] = spelling->places;
    const std::string minutes = after(text, ':');
    return fmt::format("coalesce({0}, julianday(printf('%04d-%02d-%02d', {1} + CASE WHEN {1} > 99 THEN 0 "
                       "WHEN {1} < 69 THEN 2000 ELSE 1900 END, "
                       "{2}, {3})) - 2440587.5 + (3600*CASE WHEN {7} LIKE '%m' THEN {4} % 12 + 12*({7} LIKE "
                       "'%pm') ELSE {4} END + 60*{5} + {6})/86400.0)",
                       standard, parts.at(year), parts.at(month), parts.at(day), number(after(text, ' ')),
                       number(minutes), number(after(minutes, ':')), text);
}

class SqlWriter {
public:
    explicit SqlWriter(const Result& result)
        : result_(result), columns_(result), names_(identifiers(columns_.names)) {
        logic_.value = [this](const Expression& expression) { return value(expression); };
        logic_.isKnown = [this](std::size_t column) { return nameOf(column) + " IS NOT NULL"; };
        logic_.isBlank = [this](std::size_t column) { return "blank_" + nameOf(column); };
        logic_.labelIn = [this](std::size_t column) {
            return fmt::format("coalesce({}, '')", nameOf(column));
        };
        logic_.label = stringLiteral;
        logic_.isAmong = [this](const Test& test) {
            Texts values;
            for (const std::string& label : test.labels)
                values.push_back(literal(test.left.column, label));
            return fmt::format("{} IN ({})", nameOf(test.left.column), fmt::join(values, ", "));
        };
    }

    std::string query() {
        // SQLite takes 2,000 columns, and the query has two for each.
        if (constexpr std::size_t most = 990; names_.size() > most)
            throw Error("SQLite cannot check more than {} columns at once, and there are {}. Choose Python.",
                        most, names_.size());
        const RowList constrained = usedColumns(result_.constraints());
        for (std::size_t place = 0; place < names_.size(); ++place)
            if (std::ranges::binary_search(constrained, place) ||
                std::ranges::count(columns_.used, columns_.positions[place]) > 0)
                addColumn(place, std::ranges::binary_search(constrained, place));
        addConstraints();
        for (const Finding& finding : result_.laws)
            if (canExpand(*finding.law))
                addRule(result_.textOf(finding), keeps(*finding.law), remarks(finding));
        return fmt::format(R"(-- {}
-- For SQLite. It lists each row of the table "data" with each rule that it breaks.
-- Numbers must be plain, and dates all digits. To load a file: .import --csv FILE data
{}WITH blanks AS (SELECT _rowid_ AS line{} FROM data),
cells AS (SELECT line{} FROM blanks),{}
rows AS (SELECT *{} FROM cells),
rules(id, rule) AS (VALUES
    {})
SELECT line AS "row", rule AS breaks FROM rows, rules WHERE NOT CASE id
{}END ORDER BY line, id;
)",
                           provenance(result_), leftOutComments(result_, canExpand, "--"), blanks_, cells_,
                           lookups_, windows_, fmt::join(rules_, ",\n    "), cases_);
    }

private:
    const std::string& nameOf(std::size_t column) const { return names_[columns_.placeOf(column)]; }

    std::string value(const Expression& expression) const {
        const auto leaf = [this](const Expression& part) {
            if (part.type == Expression::Type::Date)
                return fmt::format(daysPattern, stringLiteral(dateLiteral(part.number)));
            return part.isColumn() ? nameOf(part.column) : floatText(part.number);
        };
        const auto total = [this](std::span<const Expression> parts) {
            Texts terms;
            for (const Expression& part : parts)
                terms.push_back(fmt::format("coalesce({}, 0.0)", nameOf(part.column)));
            return fmt::format("({})", fmt::join(terms, " + "));
        };
        return Arithmetic{leaf, total}.text(expression);
    }

    std::string literal(std::size_t column, const std::string& label) const {
        const ColumnType type = (*result_.table)[column].type;
        const std::optional<Expression> number = isQuantity(type) ? valueOfLabel(label, type) : std::nullopt;
        return number ? value(*number) : stringLiteral(label);
    }

    void addRule(const std::string& text, const std::string& test, const std::string& remark = {}) {
        rules_.push_back(fmt::format("({}, {})", rules_.size() + 1, stringLiteral(text)));
        cases_ += fmt::format("    WHEN {} THEN {}{}\n", rules_.size(), test,
                              remark.empty() ? "" : "  -- " + remark);
    }

    void addColumn(std::size_t place, bool isConstrained) {
        const bool isChosen = place < result_.columns.size();
        const ModelColumn field =
            isChosen ? result_.field(place) : (*result_.table)[columns_.positions[place]].field();
        const ColumnType type = isChosen ? ColumnType::Number : field.type;
        const std::string& name = names_[place];
        // On its own, a name that the table lacks would be taken for a text.
        const std::string cell = "data." + inQuotes(columns_.names[place]);
        const std::vector<std::string_view> marks = missingMarks(type);
        Texts blanks(marks.begin(), marks.end());
        blanks.insert(blanks.end(), field.conventions.blankWords.begin(), field.conventions.blankWords.end());
        std::string isBlank =
            fmt::format("lower(trim(coalesce({}, ''))) IN ({})", cell, stringLiterals(blanks));
        if (!isQuantity(type) && !field.conventions.labelWords.empty())
            isBlank += fmt::format(" AND trim(coalesce({}, '')) NOT IN ({})", cell,
                                   stringLiterals(field.conventions.labelWords));
        for (const double code : isChosen ? field.missingCodes : std::vector<double>())
            isBlank += fmt::format(" OR CAST({} AS REAL) = {}", cell, floatText(code));
        blanks_ += fmt::format(",\n    {2} AS {1}, ({0}) AS blank_{1}", isBlank, name, cell);
        std::string read = fmt::format("trim({})", name);
        if (type == ColumnType::Date)
            read = daysOf(read, spellingOf((*result_.table)[columns_.positions[place]]));
        else if (type == ColumnType::Number)
            read = fmt::format("CASE WHEN CAST({0} AS NUMERIC) = {0} THEN CAST({1} AS REAL) END", read, name);
        cells_ += fmt::format(",\n    blank_{0}, CASE WHEN NOT blank_{0} THEN {1} END AS {0}", name, read);
        const bool isWholeColumn =
            isChosen ? isConstrained && result_.extents[place].whole : !field.element.empty();
        if (isQuantity(type))
            addRule(fmt::format("{} is a {}{}", quotedName(columns_.names[place]),
                                isWholeColumn ? "whole " : "", fenceline::name(type)),
                    fmt::format(fmt::runtime(isWholeColumn ? "blank_{0} OR coalesce({0} = round({0}), 0)"
                                                           : "blank_{0} OR {0} IS NOT NULL"),
                                name));
    }

    void addConstraints() {
        const Notation notation{names_,
                                floatText,
                                {"{0}*{0}", "{0}*{1}", "sin({2})", "exp({2})", "ln({2})", "sqrt({2})",
                                 "1/{0}", "1/(1 + exp(-({2})))"}};
        const Clauses clauses(result_, [&](const Finding& finding) {
            const double slack = allowance(finding.constraint, result_.extents);
            Texts guards;
            for (const std::size_t column : columnsOf(finding.constraint.form))
                guards.push_back(names_[column] + " IS NOT NULL");
            const std::string test = logic_.implied(
                guards, fmt::format("coalesce({}, 0)",
                                    logic_.allOf(infixComparisons(finding.constraint, notation,
                                                                  slack > 0 ? floatText(slack) : ""))));
            if (finding.constraint.region == 0)
                addRule(result_.textOf(finding), test, remarks(finding));
            return Texts{test};
        });
        if (!clauses.alternatives.empty())
            addRule("lies in one of the regions",
                    fmt::format("{}", fmt::join(clauses.eachAlternative("({})", " AND "), "\n        OR ")));
    }

    std::string keeps(const Law& law) {
        if (law.type == Law::Type::Tests)
            return logic_.keeps(law);
        const std::size_t id = rules_.size() + 1;
        Texts guards;
        Texts names;
        for (const std::size_t column : columnsOf(law)) {
            guards.push_back(logic_.isKnown(column));
            names.push_back(nameOf(column));
        }
        const std::string key = fmt::format("{}", fmt::join(std::span(names).first(law.key.size()), ", "));
        if (law.type == Law::Type::Key) {
            windows_ +=
                fmt::format(",\n    row_number() OVER (PARTITION BY {} ORDER BY line) AS copy{}", key, id);
            return logic_.implied(guards, fmt::format("copy{} = 1", id));
        }
        // A key that is not listed goes by its first row.
        windows_ += fmt::format(
            ",\n    first_value({0}) OVER (PARTITION BY {1}, {0} IS NULL ORDER BY line) AS first{2}",
            names.back(), key, id);
        const std::vector<std::size_t> columns = columnsOf(law);
        std::string rows = law.key.size() == 1 ? "(NULL, NULL" : "(NULL, NULL, NULL";
        for (std::size_t place = 0; place < law.entries.size(); ++place)
            rows += (place % columns.size() == 0 ? "),\n    (" : ", ") +
                    literal(columns[place % columns.size()], law.entries[place]);
        const std::string_view parts = law.key.size() == 1 ? "part1" : "part1, part2";
        lookups_ += fmt::format("\nlookup{}({}, value) AS (VALUES {})),", id, parts, rows);
        return logic_.implied(
            guards, fmt::format("{0} = coalesce((SELECT value FROM lookup{1} WHERE ({2}) = ({3})), first{1})",
                                names.back(), id, parts, key));
    }

    const Result& result_;
    LawColumns columns_;
    std::vector<std::string> names_;
    Logic logic_{.table = result_.table.get(),
                 .all = {"(", " AND ", ")"},
                 .negation = "NOT ({})",
                 .implication = "(NOT ({}) OR {})",
                 .choice = "iif({}, {}, {})"};
    std::string blanks_;
    std::string cells_;
    std::string lookups_;
    std::string windows_;
    Texts rules_;
    std::string cases_;
};

} // namespace

std::string sqlText(const Result& result) {
    return SqlWriter(result).query();
}

} // namespace fenceline
