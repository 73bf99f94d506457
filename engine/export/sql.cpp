#include "engine/base/error.h"
#include "engine/export/dialects.h"
#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/export/law_columns.h"
#include "engine/export/sql_cells.h"
#include "engine/model/functions.h"
#include "engine/model/law_text.h"
#include "engine/solve/identifiers.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

using Texts = std::vector<std::string>;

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
        : result_(result), columns_(result), names_(namesFor(columns_.names)) {}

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
            if (fitsSql(*finding.law))
                addRule(result_.textOf(finding), keeps(*finding.law), remarks(finding));
        std::string stages;
        for (std::size_t stage = 0; stage < stages_.size(); ++stage)
            stages += fmt::format("\nrows{} AS (SELECT *{} FROM rows{}),", stage + 1, stages_[stage], stage);
        return fmt::format(R"(-- {}
-- For SQLite. It lists each row of the table "data" with each rule that it breaks.
-- To load a file: .import --csv FILE data
{}WITH texts AS (SELECT _rowid_ AS line{} FROM data),{}
read AS MATERIALIZED (SELECT line{} FROM texts),
rows0 AS (SELECT line{} FROM read),{}{}
rules(id, rule) AS (VALUES
    {})
SELECT line AS "row", rule AS breaks FROM rows{}, rules WHERE NOT CASE id
{}END ORDER BY line, id;
)",
                           provenance(result_), leftOutComments(result_, fitsSql, "--"), texts_,
                           reader_.tables(), read_, cells_, lookups_, stages, fmt::join(rules_, ",\n    "),
                           stages_.size(), cases_);
    }

private:
    const std::string& nameOf(std::size_t column) const { return names_[columns_.placeOf(column)]; }

    std::optional<Printed> own(const Expression& part) {
        switch (part.operation) {
        case Operation::Number:
            return part.type == ValueType::Date ? std::optional(Printed{daysLiteral(part.number)})
                                                : std::nullopt;
        case Operation::Label: return Printed{sqlString(labelKey(part.name))};
        case Operation::Column: return Printed{nameOf(part.column)};
        case Operation::Window: return Printed{window(part)};
        case Operation::Blank: return Printed{"blank_" + print_(part.left())};
        case Operation::Known: return Printed{print_(part.left()) + " IS NOT NULL", Rank::Compare};
        case Operation::Among: break;
        default: return std::nullopt;
        }
        Texts values;
        for (const Expression& label : std::span(part.operands).subspan(1))
            values.push_back(print_(literalOf(part.left(), label.name, *result_.table)));
        return Printed{fmt::format("{} IN ({})", print_(part.left()), fmt::join(values, ", ")),
                       Rank::Compare};
    }

    /// One cannot stand inside another, so it waits for the stage after theirs.
    static std::size_t stagesFor(const Expression& part) {
        std::size_t inner = 0;
        for (const Expression& operand : part.operands)
            inner = std::max(inner, stagesFor(operand));
        return inner + (part.is(Operation::Window) ? 1 : 0);
    }

    /// The name of the column that has its values.
    std::string window(const Expression& call) {
        const auto nameAt = [this](auto place) {
            return fmt::format("across{}", place - windows_.begin() + 1);
        };
        if (const auto found = std::ranges::find(windows_, call); found != windows_.end())
            return nameAt(found);
        std::string takesPart = "TRUE";
        std::array<std::string, 2> keys;
        for (std::size_t list = 0; list < keys.size(); ++list)
            for (const Expression& key : call.operands[list + 1].operands) {
                // A number on its own would stand for the column at that place.
                keys.at(list) +=
                    fmt::format(fmt::runtime(key.is(Operation::Number) ? "" : "{}, "), print_(key));
                takesPart += fmt::format(" AND {} IS NOT NULL", print_(key, Rank::Add));
            }
        const std::string values =
            fmt::format(fmt::runtime(sqlDialect().at(keyOf(call)).text), print_(call.left()),
                        "PARTITION BY " + keys[0] + takesPart, keys[1] + "line");
        stages_.resize(std::max(stages_.size(), stagesFor(call)));
        std::string name = nameAt(windows_.insert(windows_.end(), call));
        stages_[stagesFor(call) - 1] +=
            fmt::format(",\n    iif({}, {}, NULL) AS {}", takesPart, values, name);
        return name;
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
        const Notation notation{&sqlDialect(), names_, floatText};
        const Clauses clauses(result_, [&](const Finding& finding) {
            const double slack = allowance(finding.constraint, result_.extents);
            std::string test;
            for (const std::size_t column : columnsOf(finding.constraint.form))
                test += names_[column] + " IS NULL OR ";
            const Texts parts =
                infixComparisons(finding.constraint, notation, slack > 0 ? floatText(slack) : "");
            test = fmt::format("({}coalesce({}, 0))", test, fmt::join(parts, " AND "));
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
            return print_(Lowering(sqlDialect(), result_.table.get()).keeps(law));
        Lowering exactly(sqlDialect());
        std::string agrees = print_(exactly.keeps(agreesWithEarlierRows(law)));
        if (law.entries.empty())
            return agrees;
        const std::vector<Expression> sides = law.sides();
        std::string rows;
        for (std::size_t place = 0; place < law.entries.size(); ++place)
            rows += (place == 0                  ? "("
                     : place % sides.size() == 0 ? "),\n    ("
                                                 : ", ") +
                    print_(literalOf(sides[place % sides.size()], law.entries[place], *result_.table));
        const std::string_view parts = law.key.size() == 1 ? "part1" : "part1, part2";
        lookups_ += fmt::format("\nlookup{}({}, value) AS (VALUES {})),", rules_.size() + 1, parts, rows);
        Texts cells;
        for (const Expression& side : sides)
            cells.push_back(print_(exactly.keyOrNull(side)));
        // A key that is not listed goes by its first row.
        return fmt::format("coalesce({} = (SELECT value FROM lookup{} WHERE ({}) = ({})), {})", cells.back(),
                           rules_.size() + 1, parts, fmt::join(std::span(cells).first(law.key.size()), ", "),
                           agrees);
    }

    const Result& result_;
    LawColumns columns_;
    std::vector<std::string> names_;
    Printer print_{sqlDialect(),
                   [this](const Expression& part, const Printer& /*print*/) { return own(part); }, floatText};
    SqlCells reader_;
    std::string texts_;
    std::string read_;
    std::string cells_;
    std::string lookups_;
    std::vector<Expression> windows_;
    Texts stages_; ///< The columns that each adds.
    Texts rules_;
    std::string cases_;
};

} // namespace

bool fitsSql(const Law& law) {
    return canSay(law, sqlDialect());
}

std::string sqlText(const Result& result) {
    return SqlWriter(result).query();
}

} // namespace fenceline
