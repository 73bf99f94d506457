#include "engine/export/sql_cells.h"

#include "engine/data/column.h"
#include "engine/export/export.h"
#include "engine/export/law_columns.h"
#include "engine/model/calendar_words.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

constexpr std::string_view numberTables = R"(
-- Numbers as people write them: $1,234.50, 1.234,5, 15%, (5) and 12,-
numbers_0(text, mark) AS ({0}),
numbers_1 AS MATERIALIZED (SELECT *, iif(mark = ',', '.', ',') AS other,
    {1} AS t FROM numbers_0),
numbers_2 AS MATERIALIZED (SELECT *, trim(t, '()%+-') AS body,
    iif(t GLOB '[-(]*' OR t GLOB '*[0-9]-', -1, 1) AS sign FROM numbers_1),
numbers_3 AS MATERIALIZED (SELECT *, replace(iif(body GLOB '[1-9]*' || other || '[0-9][0-9][0-9]'
    OR body GLOB '[1-9]*' || other || '[0-9][0-9][0-9]' || mark || '*', replace(body, other, ''), body), ',', '.')
    || iif(instr(t, '%'), 'e-2', '') AS digits FROM numbers_2),
numbers AS MATERIALIZED (SELECT text, mark, CASE WHEN t = '-' THEN 0.0
    WHEN CAST(digits AS NUMERIC) = digits THEN sign*CAST(digits AS REAL) END AS value FROM numbers_3),)";

// A cast reads the number that a text begins with.
constexpr std::string_view dateTables = R"(
-- Dates and times, as days since 1970.
months(name, month) AS (VALUES {1}),
zones(name, minutes) AS (VALUES {2}),
dates_0(text, form) AS ({0}),
dates_1 AS MATERIALIZED (SELECT *,
    replace(replace(replace(lower(trim(text)), char(160), ' '), char(8239), ' '), '.m.', 'm') AS t FROM dates_0),
dates_2 AS MATERIALIZED (SELECT *, {3} AS shape FROM dates_1),
dates_3 AS MATERIALIZED (SELECT *, replace(shape, '0', '') || '-- :' AS signs, CASE
    WHEN shape GLOB '00000000t000000*' THEN printf('%s-%s-%s %s:%s:%s', substr(t, 1, 4), substr(t, 5, 2),
        substr(t, 7, 2), substr(t, 10, 2), substr(t, 12, 2), substr(t, 14))
    WHEN shape = '00000000' AND form = 'number' THEN printf('%s-%s-%s', substr(t, 1, 4), substr(t, 5, 2), substr(t, 7))
    WHEN shape GLOB '*/0000:*' THEN substr(t, 1, instr(t, ':') - 1) || ' ' || substr(t, instr(t, ':') + 1)
    ELSE t END AS u FROM dates_2),
dates_4 AS MATERIALIZED (SELECT *, substr(u, 1, instr(u || ':', ':') - 1) AS head,
    substr(u, instr(u || ':', ':') + 1) AS tail FROM dates_3),
dates_5 AS MATERIALIZED (SELECT *, iif(tail = '', head, rtrim(head, {4})) AS calendar,
    ltrim(tail, {4} || ':., ') AS rest, ' ' || {5} AS words FROM dates_4),
dates_6 AS MATERIALIZED (SELECT *, CAST(substr(head, length(calendar) + 1) AS INTEGER) AS hour,
    ltrim(calendar || iif(tail != '' AND shape GLOB '*[a-z0] 0000', ' ' || substr(t, -4), ''), signs) AS one,
    trim(iif(rest GLOB '[ap]m*', substr(rest, 3), rest)) AS zone,
    (SELECT max(10000*instr(words, ' ' || name) + 100*length(name) + month) % 100 FROM months
        WHERE instr(words, ' ' || name)) AS named FROM dates_5),
dates_7 AS MATERIALIZED (SELECT *, ltrim(ltrim(one, {4}), signs) AS two,
    substr(zone, instr(replace(zone, '-', '+') || '+', '+')) AS ahead,
    iif(tail GLOB '??[.,][0-9]*' AND one = '', 60*hour + CAST(replace(tail, ',', '.') AS REAL),
        3600*iif(rest GLOB '[ap]m*', hour % 12 + 12*(rest GLOB 'p*'), hour) + 60*CAST(substr(tail, 1, 2) AS INTEGER)
        + iif(tail GLOB '??:*', CAST(replace(substr(tail, 4), ',', '.') AS REAL), 0)) AS seconds FROM dates_6),
dates_8 AS MATERIALIZED (SELECT *, CAST(one AS INTEGER) AS a, CAST(two AS INTEGER) AS b,
    CAST(ltrim(ltrim(two, {4}), signs) AS INTEGER) AS c, CAST(replace(ahead, ':', '') AS INTEGER) AS hours,
    CASE WHEN named AND two = '' THEN iif(one GLOB '[0-9][0-9][0-9][0-9]*', 'yn', NULL)
        WHEN named THEN iif(one GLOB '[0-9][0-9][0-9]*', 'ynd', 'dny')
        WHEN shape GLOB '0000[-/]00' THEN 'ym' WHEN shape GLOB '00[-/]0000' THEN 'my'
        WHEN one GLOB '[0-9][0-9][0-9][0-9][-/.][0-9]*[-/.][0-9]*' THEN 'ymd'
        WHEN one GLOB '[0-9]*[-/.][0-9]*[-/.][0-9][0-9]*' AND length(form) = 3 THEN form
        WHEN one GLOB '[0-9]*.[0-9]*.[0-9][0-9]*' THEN 'dmy' END AS parts FROM dates_7),
dates_9 AS MATERIALIZED (SELECT *,
    CASE parts WHEN 'dny' THEN b WHEN 'my' THEN b WHEN 'dmy' THEN c WHEN 'mdy' THEN c ELSE a END AS year,
    printf('-%02d-%02d', coalesce(named, iif(parts GLOB 'm*', a, b)), CASE WHEN parts GLOB 'd*' THEN a
        WHEN parts IN ('ynd', 'mdy') THEN b WHEN parts = 'ymd' THEN c ELSE 1 END) AS day,
    60*CASE WHEN ahead = '' THEN coalesce((SELECT minutes FROM zones WHERE zone || ' ' GLOB name || ' *'), 0)
        WHEN replace(ahead, ':', '') GLOB '?[0-9][0-9][0-9]*' THEN hours/100*60 + hours % 100 ELSE 60*hours END AS shift
    FROM dates_8),
dates_10 AS MATERIALIZED (SELECT *,
    printf('%04d', year + CASE WHEN year > 99 THEN 0 WHEN year < 69 THEN 2000 ELSE 1900 END) || day AS iso FROM dates_9),
dates AS MATERIALIZED (SELECT text, form, CASE
    WHEN form = 'number' AND u = t AND CAST(t AS NUMERIC) = t THEN CAST(t AS REAL) - iif(a < 61, 25568, 25569)
    WHEN tail != '' AND tail NOT GLOB '[0-5][0-9]*' THEN NULL
    WHEN tail != '' AND two = '' AND named IS NULL THEN (iif(t GLOB '-*', -86400, 86400)*a
        + iif(t GLOB '-*' AND NOT instr(t, 'day'), -seconds, seconds) - shift)/86400.0
    WHEN parts IS NOT NULL AND date(iso, '+0 days') = iso AND seconds <= 86400
        THEN (strftime('%s', iso) + seconds - shift)/86400.0 END AS value FROM dates_10),)";

std::string replaced(std::string text, std::initializer_list<std::string_view> parts, std::string_view by) {
    for (const std::string_view part : parts)
        text = fmt::format("replace({}, {}, {})", text, sqlString(part), sqlString(by));
    return text;
}

std::string sqlStrings(std::vector<std::string> texts) {
    std::ranges::transform(texts, texts.begin(), sqlString);
    return fmt::format("{}", fmt::join(texts, ", "));
}

std::string rowsOf(const std::map<std::string, int>& numbers) {
    std::vector<std::string> rows;
    rows.reserve(numbers.size());
    for (const auto& [name, number] : numbers)
        rows.push_back(fmt::format("({}, {})", sqlString(name), number));
    return rows.empty() ? "(NULL, NULL)" : wrappedList(rows, "    ");
}

/// SQLite joins at most 500 queries at once.
std::string unionOf(std::span<const std::string> queries) {
    if (const std::size_t half = queries.size() / 2; queries.size() > 400)
        return fmt::format("SELECT * FROM ({}) UNION SELECT * FROM ({})", unionOf(queries.first(half)),
                           unionOf(queries.subspan(half)));
    return fmt::format("{}", fmt::join(queries, "\n    UNION "));
}

} // namespace

std::string sqlString(std::string_view text) {
    std::string quoted = "'";
    for (const char character : text) {
        if (character == '\0')
            quoted += "' || char(0) || '";
        else
            quoted.append(character == '\'' ? 2 : 1, character);
    }
    return quoted + '\'';
}

std::string SqlCells::isBlank(const std::string& cell, const ModelColumn& field) {
    const std::vector<std::string_view> marks = missingMarks(field.type);
    std::vector<std::string> blanks(marks.begin(), marks.end());
    blanks.insert(blanks.end(), field.conventions.blankWords.begin(), field.conventions.blankWords.end());
    std::string test = fmt::format("lower(trim(coalesce({}, ''))) IN ({})", cell, sqlStrings(blanks));
    if (!isQuantity(field.type) && !field.conventions.labelWords.empty())
        test += fmt::format(" AND trim(coalesce({}, '')) NOT IN ({})", cell,
                            sqlStrings(field.conventions.labelWords));
    return test;
}

std::string SqlCells::value(const std::string& name, const ModelColumn& field) {
    const Conventions& conventions = field.conventions;
    const std::string text = fmt::format("trim({})", name);
    const std::string isNumber = fmt::format("CAST({0} AS NUMERIC) = {0}", text);
    if (!isQuantity(field.type))
        return fmt::format(
            "CASE WHEN lower({0}) IN ('true', 'false') THEN lower({0}) WHEN {0} GLOB '*[0-9].*0' AND {1}{2} "
            "THEN rtrim(rtrim({0}, '0'), '.') ELSE {0} END",
            text, isNumber, conventions.keepsZeros ? fmt::format(" AND rtrim({}, '0') GLOB '*.'", text) : "");
    const auto lookUp = [](std::vector<std::string>& queries, std::string_view table, const std::string& cell,
                           std::string_view key, std::string_view how) {
        queries.push_back(fmt::format("SELECT DISTINCT {}, '{}' FROM texts", cell, how));
        return fmt::format("(SELECT value FROM {} WHERE text = {} AND {} = '{}')", table, cell, key, how);
    };
    if (field.type == ColumnType::Date || conventions.isTimeAlone) {
        namesMonths_ = namesMonths_ || conventions.namesMonths;
        namesZones_ = namesZones_ || conventions.zones != Conventions::Zones::None;
        const std::string_view order =
            conventions.dateOrder ? dateOrderNames.at(static_cast<std::size_t>(*conventions.dateOrder)) : "";
        return lookUp(dates_, "dates", text, "form", conventions.hasNumberedDates ? "number" : order);
    }
    if (!conventions.isDressed && conventions.decimalMark != ',')
        return fmt::format("CASE WHEN {} THEN CAST({} AS REAL) END", isNumber, name);
    return fmt::format("iif(typeof({0}) = 'text', {1}, 1.0*{0})", name,
                       lookUp(numbers_, "numbers",
                              conventions.unit.empty() ? text : replaced(text, {conventions.unit}, ""),
                              "mark", conventions.decimalMark == ',' ? "," : "."));
}

std::string SqlCells::tables() const {
    using Numbers = std::map<std::string, int>;
    std::string text;
    if (!numbers_.empty())
        text += fmt::format(
            numberTables, unionOf(numbers_),
            replaced(replaced("text", {"$", "€", "£", "¥", "₹", " ", "\u00A0", "\u202F", "'", "’"}, ""),
                     {"−", "–"}, "-"));
    if (!dates_.empty())
        text += fmt::format(dateTables, unionOf(dates_), rowsOf(namesMonths_ ? monthBeginnings() : Numbers()),
                            rowsOf(namesZones_ ? zoneAbbreviations() : Numbers()),
                            replaced("t", {"1", "2", "3", "4", "5", "6", "7", "8", "9"}, "0"), "'0123456789'",
                            replaced("substr(shape, 1, length(head))", {"0", "-", ".", "/", ","}, " "));
    return text;
}

std::string_view whySqlCannotRead(const Column& column) {
    return column.conventions.zones == Conventions::Zones::Places
               ? "SQLite knows no time zones such as Europe/Berlin, and takes them for UTC"
               : "";
}

} // namespace fenceline
