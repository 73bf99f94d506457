#include "engine/settings/reading.h"

#include "engine/base/error.h"
#include "engine/base/lookup.h"
#include "engine/model/number.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

/// The word's place among those that the flag takes.
std::size_t placeOf(std::string_view word, std::span<const std::string_view> known, std::string_view flag) {
    return &lookUp(known, std::identity(), word, flag) - known.data();
}

std::optional<char> character(const Arguments& arguments, const std::string& flag,
                              std::span<const NamedCharacter> known) {
    const std::optional<std::string> text = arguments.value(flag);
    if (!text)
        return std::nullopt;
    for (const NamedCharacter& each : known)
        if (*text == std::string(1, each.character))
            return each.character;
    return lookUp(known, &NamedCharacter::name, *text, flag).character;
}

Typing typing(const Arguments& arguments) {
    Typing typing{.arrays = arguments.values("array")};
    for (const std::string& given : arguments.values("type")) {
        const std::size_t equals = given.rfind('=');
        if (equals == std::string::npos)
            throw Error("type takes COLUMN=TYPE, not '{}'.", given);
        typing.types.emplace_back(given.substr(0, equals), static_cast<ColumnType>(placeOf(
                                                               given.substr(equals + 1), typeNames, "type")));
    }
    if (const std::optional<std::string> order = arguments.value("dates"))
        typing.dateOrder = static_cast<DateOrder>(placeOf(*order, dateOrderNames, "dates"));
    if (arguments.has("not-missing"))
        typing.labelWords = arguments.list("not-missing");
    std::vector<double> codes;
    for (const std::string& code :
         arguments.has("missing") ? arguments.list("missing") : std::vector<std::string>()) {
        const std::optional<double> number = parseNumber(code);
        if (number)
            codes.push_back(*number);
        if (number || code == "none")
            typing.missingCodes = codes;
        else
            typing.blankWords.push_back(code);
    }
    return typing;
}

} // namespace

void declareInput(Arguments& arguments) {
    arguments.declare(
        "type", "COLUMN=TYPE",
        fmt::format("Read a column as one of: {}. Give it once for each column. Default: as its cells "
                    "and its name suggest.",
                    fmt::join(typeNames, ", ")));
    arguments.declare(
        "array", "NAME[8,7]=FIRST..LAST",
        "Make an array of these columns, or reshape one. Leave out the sizes to take what the names "
        "suggest, and the columns to take the array of that name, or else all. Give it once for each "
        "array. Columns named like x[2,5] need none.");
    arguments.declare("dates", "dmy|mdy|ymd",
                      "The order of day, month and year, where a column leaves it open. In a check, the "
                      "default is the model's.");
    arguments.declare("missing", "X,Y|none",
                      "The numbers and the words that stand for a blank, such as -1,unknown. Words add to "
                      "the usual ones, such "
                      "as NA. Numbers, or none, replace the default: any such as -999 that is repeated and "
                      "far from the rest of "
                      "its column. In a check, the default is what the model knows.");
    arguments.declare("not-missing", "X,Y", "Words such as NA that are labels here, and no blanks.");
    arguments.declare("sheet", "NAME",
                      "The sheet of a workbook. Default: the first with a table of numbers.");
    arguments.declare("encoding", "NAME", "Of a text file, such as windows-1252. Default: UTF-8.");
    arguments.declare("separator", "comma|semicolon|tab|bar|space",
                      "What separates cells. Found from the file by default.");
    arguments.declare("quotes", "on|off",
                      "Whether double quotes enclose cells. Default: on, unless that is in doubt.");
    arguments.declare("decimal", "point|comma",
                      "The decimal mark. Found from the file by default, and in a check from the model.");
    arguments.declare("header", "LINE",
                      "The line with the column names, or 0 for none. Found from the file by default.");
}

ReadOptions readOptions(const Arguments& arguments) {
    constexpr std::array<std::string_view, 2> switches{"on", "off"};
    const std::optional<std::string> quotes = arguments.value("quotes");
    return {.separator = character(arguments, "separator", separators),
            .decimalMark = character(arguments, "decimal", decimalMarks),
            .headerLine = arguments.count("header", 0, 1'000'000),
            .sheet = arguments.value("sheet"),
            .encoding = arguments.value("encoding"),
            .hasQuotes = quotes ? std::optional(placeOf(*quotes, switches, "quotes") == 0) : std::nullopt,
            .typing = typing(arguments)};
}

} // namespace fenceline
