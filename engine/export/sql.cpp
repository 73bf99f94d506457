#include "engine/base/error.h"
#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/export/logic.h"
#include "engine/export/sql_cells.h"
#include "engine/solve/array_variables.h"
#include "engine/solve/identifiers.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

using Texts = Logic::Texts;

/// As the query reads such a cell, to the last bit.
std::string daysLiteral(double days) {
    return isWhole(days)
               ? fmt::format("(julianday('{}') - 2440587.5)", dateLiteral(days))
               : fmt::format("({}/86400.0)", floatText(std::round(days * secondsInDay * 1000) / 1000));
}

/// Letter case does not tell SQL's names apart.
Texts namesFor(Texts columns) {
    std::ranges::transform(columns, columns.begin(), inLowerCase);
    return identifiers(columns);
}

class SqlWriter {
public:
    explicit SqlWriter(const Result& result)
        : result_(result), columns_(result), names_(namesFor(columns_.names)) {
        logic_.value = [this](const Expression& expression) { return value(expression); };
        logic_.isKnown = [this](std::size_t column) { return nameOf(column) + " IS NOT NULL"; };
        logic_.isBlank = [this](std::size_t column) { return "blank_" + nameOf(column); };
        logic_.labelIn = [this](std::size_t column) {
            return fmt::format("coalesce({}, '')", nameOf(column));
        };
        logic_.label = [](const std::string& label) { return sqlString(labelAsRead(label, {})); };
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
        for (const std::size_t place : columns_.read)
            addColumn(place, std::ranges::binary_search(constrained, place));
        addConstraints();
        for (const Finding& finding : result_.laws)
            if (canExpand(*finding.law))
                addRule(result_.textOf(finding), keeps(*finding.law), remarks(finding));
        return fmt::format(R"(-- {}
-- For SQLite. It lists each row of the table "data" with each rule that it breaks.
-- To load a file: .import --csv FILE data
{}WITH texts AS (SELECT _rowid_ AS line{} FROM data),{}
read AS MATERIALIZED (SELECT line{} FROM texts),
cells AS (SELECT line{} FROM read),{}
rows AS (SELECT *{} FROM cells),
rules(id, rule) AS (VALUES
    {})
SELECT line AS "row", rule AS breaks FROM rows, rules WHERE NOT CASE id
{}END ORDER BY line, id;
)",
                           provenance(result_), leftOutComments(result_, canExpand, "--"), texts_,
                           reader_.tables(), read_, cells_, lookups_, windows_, fmt::join(rules_, ",\n    "),
                           cases_);
    }

private:
    const std::string& nameOf(std::size_t column) const { return names_[columns_.placeOf(column)]; }

    std::string value(const Expression& expression) const {
        const auto leaf = [this](const Expression& part) {
            if (part.type == Expression::Type::Date)
                return daysLiteral(part.number);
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
        return number ? value(*number) : sqlString(labelAsRead(label, (*result_.table)[column].conventions));
    }

    void addRule(const std::string& text, const std::string& test, const std::string& remark = {}) {
        rules_.push_back(fmt::format("({}, {})", rules_.size() + 1, sqlString(text)));
        cases_ += fmt::format("    WHEN {} THEN {}{}\n", rules_.size(), test,
                              remark.empty() ? "" : "  -- " + remark);
    }

    /// SQLite takes names that differ only in letter case for the same, and gives each its place when it
    /// loads them.
    std::string headingOf(std::size_t place) const {
        const auto written = [](const auto& column) {
            return column.conventions.heading.empty() ? column.name : column.conventions.heading;
        };
        const std::string own = written(columns_.fields[place]);
        const auto isTwin = [&](const Column& other) { return isAlike(written(other), own); };
        return result_.table && std::ranges::count_if(result_.table->table().columns, isTwin) > 1
                   ? fmt::format("{}_{}", own, columns_.positions[place] + 1)
                   : own;
    }

    void addColumn(std::size_t place, bool isConstrained) {
        const bool isChosen = place < result_.columns.size();
        const ModelColumn& field = columns_.fields[place];
        const ColumnType type = field.type;
        const std::string& name = names_[place];
        // On its own, a name that the table lacks would be taken for a text.
        const std::string cell = "data." + inQuotes(headingOf(place));
        texts_ +=
            fmt::format(",\n    {2} AS {1}, ({0}) AS blank_{1}", SqlCells::isBlank(cell, field), name, cell);
        read_ += fmt::format(",\n    blank_{0}, CASE WHEN NOT blank_{0} THEN {1} END AS {0}", name,
                             reader_.value(name, field));
        Texts codes(field.missingCodes.size());
        std::ranges::transform(field.missingCodes, codes.begin(), floatText);
        cells_ += fmt::format(fmt::runtime(codes.empty() ? ", blank_{0}, {0}"
                                                         : ",\n    blank_{0} OR coalesce({0} IN ({1}), 0) AS "
                                                           "blank_{0}, iif({0} IN ({1}), NULL, {0}) AS {0}"),
                              name, fmt::join(codes, ", "));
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
    SqlCells reader_;
    std::string texts_;
    std::string read_;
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
