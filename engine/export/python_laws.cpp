#include "engine/export/python_laws.h"

#include "engine/export/dialects.h"
#include "engine/export/export.h"
#include "engine/export/law_columns.h"
#include "engine/export/lowering.h"
#include "engine/export/python_cells.h"
#include "engine/model/law_text.h"
#include "engine/solve/identifiers.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

using Texts = std::vector<std::string>;

constexpr std::string_view eachRowAlone = R"(

def breaking_rows(rows):
    """The rows, counted from 1, that are not feasible."""
    return [number for number, row in enumerate(rows, 1) if not is_feasible(row)]
)";

constexpr std::string_view acrossRowsPattern = R"(

def known(values):
    return [value for value in values if value is not None]


def across(table, parts, function):
    """Adds a cell to each row. `parts` gives a row's value, group and order, and `function` a group's cells."""
    groups = {{}}
    for cells in table:
        value, group, order = parts(*cells)
        if None not in group + order:
            groups.setdefault(group, []).append((order, value, cells))
        cells.append(None)
    for members in groups.values():
        members.sort(key=lambda member: member[0])
        for (_, _, cells), cell in zip(members, function([value for _, value, _ in members])):
            cells[-1] = cell


def breaking_rows(rows):
    """The rows, counted from 1, that are not feasible or that break a law across rows."""
    def read(reader):
        try:
            return reader()
        except ValueError:
            return None

    def keeps({}):
        return all([
{}        ])

    rows = list(rows)
    table = [[{}] for row in rows]
{}    return [
        number for number, (row, cells) in enumerate(zip(rows, table), 1) if not (keeps(*cells) and is_feasible(row))
    ]
)";

class PythonLawWriter {
public:
    explicit PythonLawWriter(const Result& result)
        : columns(result), table_(*result.table), names_(identifiers(columns.names)) {}

    const std::string& nameOf(std::size_t column) const { return names_[columns.placeOf(column)]; }

    std::string reading(std::size_t column) const {
        const ModelColumn& field = columns.fields[columns.placeOf(column)];
        const bool isCell =
            field.type == ColumnType::Number && !field.element.empty() && table_[column].extent.whole;
        return fmt::format(fmt::runtime(isCell ? "whole({})" : "{}"), pythonCell(field));
    }

    std::string entries(const Law& lookup) const {
        const std::vector<Expression> sides = lookup.sides();
        std::string text;
        for (std::size_t place = 0; place < lookup.entries.size(); ++place) {
            const std::size_t part = place % sides.size();
            const std::string cell = print_(literalOf(sides[part], lookup.entries[place], table_));
            text += part == lookup.key.size() ? fmt::format("): {},\n", cell)
                                              : fmt::format("{}{},", part == 0 ? "    (" : " ", cell);
        }
        return text;
    }

    /// For a lookup, where `listed` has its key.
    std::string keeps(const Law& law, const std::string& listed) const {
        if (law.type == Law::Type::Tests)
            return print_(Lowering(pythonDialect(), &table_).keeps(law));
        return fmt::format("{0} is None or {1}.get(({2}), {0}) == {0}", sideText(law.value), listed,
                           keyText(law));
    }

    /// For a key, and for a lookup where `listed` does not have it.
    std::string agrees(const Law& law, const std::string& listed) const {
        const std::string test = print_(Lowering(pythonDialect()).keeps(agreesWithEarlierRows(law)));
        return law.type == Law::Type::Key ? test
                                          : fmt::format("({}) in {} or {}", keyText(law), listed, test);
    }

    LawColumns columns;
    Texts cells; ///< The names of those that the laws across rows read, and then of those that they add.
    std::string steps; ///< These add them.

private:
    std::string sideText(const Expression& side) const {
        return print_(Lowering(pythonDialect()).keyOrNull(side), Rank::Add);
    }

    std::string keyText(const Law& law) const {
        std::string key;
        for (const Expression& part : law.key)
            key += sideText(part) + ',';
        return key;
    }

    std::optional<Printed> own(const Expression& part) {
        switch (part.operation) {
        case Operation::Number:
            return part.type == ValueType::Date && hasTimes_
                       ? std::optional(
                             Printed{fmt::format("day({})", pythonString(dateLiteral(part.number)))})
                       : std::nullopt;
        case Operation::Label: return Printed{pythonString(labelKey(part.name))};
        case Operation::Column: return Printed{nameOf(part.column)};
        case Operation::Window: return Printed{window(part)};
        case Operation::Blank: return Printed{print_(part.left()) + " is None", Rank::Compare};
        case Operation::Known: return Printed{print_(part.left()) + " is not None", Rank::Compare};
        case Operation::Among: break;
        default: return std::nullopt;
        }
        Texts values;
        for (const Expression& label : std::span(part.operands).subspan(1))
            values.push_back(print_(literalOf(part.left(), label.name, table_)));
        return Printed{fmt::format("{} in [{}]", print_(part.left()), fmt::join(values, ", ")),
                       Rank::Compare};
    }

    /// The name of the cell that has its value.
    std::string window(const Expression& call) {
        const auto nameAt = [this](auto place) {
            return fmt::format("across{}", place - windows_.begin() + 1);
        };
        if (const auto found = std::ranges::find(windows_, call); found != windows_.end())
            return nameAt(found);
        std::string parts = print_(call.left());
        for (const Expression& list : std::span(call.operands).subspan(1))
            parts += fmt::format(", ({}{})", print_.joined(list.operands, ", "),
                                 list.operands.size() == 1 ? "," : "");
        steps += fmt::format("    across(table, lambda {}: ({}),\n           {})\n", fmt::join(cells, ", "),
                             parts, pythonDialect().at(keyOf(call)).text);
        return cells.emplace_back(nameAt(windows_.insert(windows_.end(), call)));
    }

    const CodedTable& table_;
    Texts names_;
    bool hasTimes_ = std::ranges::count(columns.fields, ColumnType::Date, &ModelColumn::type) > 0;
    std::vector<Expression> windows_;
    Printer print_{pythonDialect(),
                   [this](const Expression& part, const Printer& /*print*/) { return own(part); },
                   pythonNumber};
};

} // namespace

bool fitsPython(const Law& law) {
    return canSay(law, pythonDialect());
}

PythonLaws::PythonLaws(const Result& result) : acrossRows(eachRowAlone) {
    if (result.laws.empty())
        return;
    PythonLawWriter writer(result);
    std::vector<RowList> read;
    for (const Finding& finding : result.laws)
        if (finding.law->type == Law::Type::Lookup || !finding.law->isAboutOneRow())
            read.push_back(columnsOf(*finding.law));
    Texts readings;
    for (const std::size_t column : unitedAll(read)) {
        writer.cells.push_back(writer.nameOf(column));
        readings.push_back(fmt::format("read(lambda: {})", writer.reading(column)));
    }
    std::string own;
    std::string across;
    for (const Finding& finding : result.laws) {
        const Law& law = *finding.law;
        if (!fitsPython(law))
            continue;
        const auto add = [&](bool isAlone, const std::string& test) {
            (isAlone ? own : across) += fmt::format("{0:{1}}# {2}\n{0:{1}}{3},\n", "", isAlone ? 8 : 12,
                                                    commentOn(finding, result), test);
        };
        const std::string listed = fmt::format("LOOKUP_{}", &finding - result.laws.data() + 1);
        if (law.type == Law::Type::Lookup)
            definitions += fmt::format("\n\n{} = {{\n{}}}\n", listed, writer.entries(law));
        if (law.type != Law::Type::Key)
            add(law.isAboutOneRow(), writer.keeps(law, listed));
        if (law.type != Law::Type::Tests)
            add(false, writer.agrees(law, listed));
    }
    definitions += "\n\ndef keeps_laws(row):\n";
    for (const std::size_t column : writer.columns.used)
        definitions += fmt::format("    {} = {}\n", writer.nameOf(column), writer.reading(column));
    definitions +=
        fmt::format("{}    return all([\n{}    ])\n", leftOutComments(result, fitsPython, "    #"), own);
    if (across.empty())
        return;
    imports = "from itertools import accumulate, count\n";
    acrossRows = fmt::format(acrossRowsPattern, fmt::join(writer.cells, ", "), across,
                             fmt::join(readings, ", "), writer.steps);
}

} // namespace fenceline
