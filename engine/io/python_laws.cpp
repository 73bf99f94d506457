#include "engine/io/python_laws.h"

#include "engine/io/array_variables.h"
#include "engine/io/export.h"
#include "engine/io/identifiers.h"
#include "engine/io/logic.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

using Texts = Logic::Texts;

constexpr std::string_view readers = R"(

def label(value, *not_missing):
    """None for a blank."""
    text = "" if value is None else str(value).strip()
    return None if text.lower() in NO_LABEL and text not in not_missing else text


def whole(value, *missing_codes):
    """A cell of an array. None for a blank."""
    number = cell(value, *missing_codes)
    return None if number is None else int(str(number))


def day(value, *places):
    """The days since 1970 of a date or its text. None for a blank.

    The text is in ISO 8601, or else has its year, month and day in these places.
    """
    text = str(value).strip()
    if text.lower() in NO_NUMBER:
        return None
    parts = re.fullmatch(r"(\d+)[-/.](\d+)[-/.](\d+)(?: +(\d+):(\d+)(?::(\d+))? *([ap]m)?)?", text.lower())
    if places and parts and not re.match(r"\d{4}-\d\d-\d\d", text):
        year, month, date = (int(parts[place + 1]) for place in places)
        year += 0 if year > 99 else 2000 if year < 69 else 1900
        hour, minute, second = (int(part or 0) for part in parts.group(4, 5, 6))
        hour = hour % 12 + 12 * (parts[7] == "pm") if parts[7] else hour
        moment = datetime(year, month, date, hour, minute, second)
    else:
        moment = datetime.fromisoformat(text.replace("Z", "+00:00"))
    moment = moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)
    return Fraction(round(moment.timestamp() * 1000), 86_400_000)
)";

constexpr std::string_view acrossRowsPattern = R"(

def breaking_rows(rows):
    """The rows, counted from 1, that are not feasible or that conflict with an earlier one."""
    def read(reader, *arguments):
        try:
            return reader(*arguments)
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
        logic_.label = pythonString;
        logic_.isAmong = [this](const Test& test) {
            Texts values;
            for (const std::string& label : test.labels)
                values.push_back(literal(test.left.column, label));
            return fmt::format("{} in [{}]", nameOf(test.left.column), fmt::join(values, ", "));
        };
    }

    const std::string& nameOf(std::size_t column) const { return names_[columns.placeOf(column)]; }

    /// The pattern takes the function and its arguments.
    std::string reading(std::size_t column, std::string_view pattern) const {
        const Column& cells = table_[column];
        std::string arguments = fmt::format("row[{}]", pythonString(cells.name));
        for (const double code :
             cells.type == ColumnType::Number ? cells.codeValues() : std::vector<double>())
            arguments += ", " + pythonNumber(code);
        for (const std::string& word : isQuantity(cells.type) ? Texts() : cells.conventions.labelWords)
            arguments += ", " + pythonString(word);
        if (const std::optional<DateSpelling> spelling = spellingOf(cells))
            arguments += fmt::format(", {}", fmt::join(spelling->places, ", "));
        constexpr std::array functions{"cell", "day", "label", "label", "label"};
        return fmt::format(fmt::runtime(pattern),
                           cells.type == ColumnType::Number && !cells.element.empty()
                               ? "whole"
                               : functions.at(static_cast<std::size_t>(cells.type)),
                           arguments);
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
                return fmt::format("day({})", pythonString(dateLiteral(part.number)));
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
        return number ? value(*number) : pythonString(label);
    }

    const CodedTable& table_;
    std::vector<std::string> names_;
    Logic logic_{.table = &table_, .equal = "=="};
};

} // namespace

std::string pythonNumber(double value) {
    return fmt::format(fmt::runtime(isWhole(value) && std::abs(value) < 1e15 ? "{}" : "exact({})"),
                       numberText(value));
}

std::string pythonString(std::string_view text) {
    std::string quoted = "\"";
    for (const char character : text) {
        if (character == '"' || character == '\\')
            quoted += '\\';
        quoted += static_cast<unsigned char>(character) < ' '
                      ? fmt::format("\\x{:02x}", static_cast<int>(character))
                      : std::string(1, character);
    }
    return quoted + '"';
}

std::string pythonMarks(ColumnType type, const Result& result) {
    std::vector<std::string_view> marks = missingMarks(type);
    // The user's words are the same for all columns.
    const ModelColumn first = result.table ? (*result.table)[0].field() : result.field(0);
    marks.insert(marks.end(), first.conventions.blankWords.begin(), first.conventions.blankWords.end());
    Texts quoted(marks.size());
    std::ranges::transform(marks, quoted.begin(), pythonString);
    return fmt::format("{{{}}}", fmt::join(quoted, ", "));
}

PythonLaws::PythonLaws(const Result& result) {
    if (result.laws.empty())
        return;
    const PythonLawWriter writer(result);
    std::string tables = "NO_LABEL = " + pythonMarks(ColumnType::Label, result) + '\n';
    std::string tests;
    std::string keyed;
    for (const Finding& finding : result.laws) {
        const Law& law = *finding.law;
        const bool isLookup = law.type == Law::Type::Lookup;
        const std::string listed =
            isLookup ? fmt::format("LOOKUP_{}", &finding - result.laws.data() + 1) : "()";
        if (isLookup)
            tables += fmt::format("{} = {{\n{}}}\n", listed, writer.entries(law));
        if (law.type != Law::Type::Key && canExpand(law))
            tests += fmt::format("        # {}\n        {},\n", commentOn(finding, result),
                                 writer.keeps(law, listed));
        std::string key;
        for (const std::size_t column : law.key)
            key += writer.reading(column, "read({}, {}),");
        if (!key.empty())
            keyed +=
                fmt::format("            # {}\n            (({}), {}, {}),\n", commentOn(finding, result),
                            key, isLookup ? writer.reading(law.value, "read({}, {})") : "number", listed);
    }
    imports = "import re\nfrom datetime import datetime, timezone\n";
    definitions = fmt::format("{}\n\n{}\n\ndef keeps_laws(row):\n", readers, tables);
    for (const std::size_t column : writer.columns.used)
        definitions += fmt::format("    {} = {}\n", writer.nameOf(column), writer.reading(column, "{}({})"));
    definitions +=
        fmt::format("{}    return all([\n{}    ])\n", leftOutComments(result, canExpand, "    #"), tests);
    acrossRows = fmt::format(acrossRowsPattern, keyed);
}

} // namespace fenceline
