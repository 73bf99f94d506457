#include "engine/export/python_laws.h"

#include "engine/export/export.h"
#include "engine/export/logic.h"
#include "engine/export/python_cells.h"
#include "engine/solve/array_variables.h"
#include "engine/solve/identifiers.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

using Texts = Logic::Texts;

constexpr std::string_view acrossRowsPattern = R"(

def breaking_rows(rows):
    """The rows, counted from 1, that are not feasible or that conflict with an earlier one."""
    def read(reader):
        try:
            return reader()
        except ValueError:
            return None

    first, found = {{}}, []
    for number, row in enumerate(rows, 1):
        # The first row with a key settles its value, unless that is listed. Unique keys each have their own.
        keyed = [
{}        ]
        conflicts = [
            first.setdefault((law, key), value) != value
            for law, (key, value, listed) in enumerate(keyed)
            if None not in key and value is not None and key not in listed
        ]
        if any(conflicts) or not is_feasible(row):
            found.append(number)
    return found
)";

class PythonLawWriter {
public:
    explicit PythonLawWriter(const Result& result)
        : columns(result), table_(*result.table), names_(identifiers(columns.names)) {
        logic_.value = [this](const Expression& expression) { return value(expression); };
        logic_.isKnown = [this](std::size_t column) { return nameOf(column) + " is not None"; };
        logic_.isBlank = [this](std::size_t column) { return nameOf(column) + " is None"; };
        logic_.labelIn = [this](std::size_t column) { return fmt::format(R"(({} or ""))", nameOf(column)); };
        logic_.label = [](const std::string& label) { return pythonString(labelAsRead(label, {})); };
        logic_.isAmong = [this](const Test& test) {
            Texts values;
            for (const std::string& label : test.labels)
                values.push_back(literal(test.left.column, label));
            return fmt::format("{} in [{}]", nameOf(test.left.column), fmt::join(values, ", "));
        };
    }

    const std::string& nameOf(std::size_t column) const { return names_[columns.placeOf(column)]; }

    std::string reading(std::size_t column) const {
        const ModelColumn& field = columns.fields[columns.placeOf(column)];
        const bool isCell =
            field.type == ColumnType::Number && !field.element.empty() && table_[column].extent.whole;
        return fmt::format(fmt::runtime(isCell ? "whole({})" : "{}"), pythonCell(field));
    }

    std::string entries(const Law& lookup) const {
        std::string text;
        for (std::size_t place = 0; place < lookup.entries.size(); ++place) {
            const std::size_t part = place % (lookup.key.size() + 1);
            text += part == lookup.key.size()
                        ? fmt::format("): {},\n", literal(lookup.value, lookup.entries[place]))
                        : fmt::format("{}{},", part == 0 ? "    (" : " ",
                                      literal(lookup.key[part], lookup.entries[place]));
        }
        return text;
    }

    std::string keeps(const Law& law, const std::string& listed) const {
        if (law.type == Law::Type::Tests)
            return logic_.keeps(law);
        std::string key;
        for (const std::size_t column : law.key)
            key += nameOf(column) + ',';
        return fmt::format("{0} is None or {1}.get(({2}), {0}) == {0}", nameOf(law.value), listed, key);
    }

    LawColumns columns;

private:
    std::string value(const Expression& expression) const {
        const auto leaf = [this](const Expression& part) {
            if (part.type == Expression::Type::Date)
                return hasTimes_ ? fmt::format("day({})", pythonString(dateLiteral(part.number)))
                                 : pythonNumber(part.number);
            return part.isColumn() ? nameOf(part.column) : pythonNumber(part.number);
        };
        const auto total = [this](std::span<const Expression> parts) {
            Texts terms;
            for (const Expression& part : parts)
                terms.push_back(fmt::format("({} or 0)", nameOf(part.column)));
            return fmt::format("({})", fmt::join(terms, " + "));
        };
        return Arithmetic{leaf, total}.text(expression);
    }

    std::string literal(std::size_t column, const std::string& label) const {
        const ColumnType type = table_[column].type;
        const std::optional<Expression> number = isQuantity(type) ? valueOfLabel(label, type) : std::nullopt;
        return number ? value(*number) : pythonString(labelAsRead(label, table_[column].conventions));
    }

    const CodedTable& table_;
    std::vector<std::string> names_;
    bool hasTimes_ = std::ranges::count(columns.fields, ColumnType::Date, &ModelColumn::type) > 0;
    Logic logic_{.table = &table_, .equal = "=="};
};

} // namespace

PythonLaws::PythonLaws(const Result& result) {
    acrossRows = fmt::format(acrossRowsPattern, "");
    if (result.laws.empty())
        return;
    const PythonLawWriter writer(result);
    std::string tables;
    std::string tests;
    std::string keyed;
    for (const Finding& finding : result.laws) {
        const Law& law = *finding.law;
        const bool isLookup = law.type == Law::Type::Lookup;
        const std::string listed =
            isLookup ? fmt::format("LOOKUP_{}", &finding - result.laws.data() + 1) : "()";
        if (isLookup)
            tables += fmt::format("\n\n{} = {{\n{}}}\n", listed, writer.entries(law));
        if (law.type != Law::Type::Key && canExpand(law))
            tests += fmt::format("        # {}\n        {},\n", commentOn(finding, result),
                                 writer.keeps(law, listed));
        std::string key;
        for (const std::size_t column : law.key)
            key += fmt::format("read(lambda: {}),", writer.reading(column));
        if (!key.empty())
            keyed += fmt::format(
                "            # {}\n            (({}), {}, {}),\n", commentOn(finding, result), key,
                isLookup ? fmt::format("read(lambda: {})", writer.reading(law.value)) : "number", listed);
    }
    definitions = tables + "\n\ndef keeps_laws(row):\n";
    for (const std::size_t column : writer.columns.used)
        definitions += fmt::format("    {} = {}\n", writer.nameOf(column), writer.reading(column));
    definitions +=
        fmt::format("{}    return all([\n{}    ])\n", leftOutComments(result, canExpand, "    #"), tests);
    acrossRows = fmt::format(acrossRowsPattern, keyed);
}

} // namespace fenceline
