#include "engine/export/python_cells.h"

#include "engine/data/column.h"
#include "engine/export/export.h"
#include "engine/export/law_columns.h"
#include "engine/model/calendar_words.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

constexpr std::string_view basicReaders = R"py(

def entry(row, name):
    """The row's cell. Blanks and letter case in a name matter only where they tell two names apart."""
    try:
        return row[name]
    except LookupError:
        for fold in (str, str.lower):
            keys = [key for key in row.keys() if fold(" ".join(str(key).lstrip("\ufeff").split())) == fold(name)]
            if len(keys) == 1:
                return row[keys[0]]
        raise


def exact(number):
    """The number as it is written: 0.1 is one tenth."""
    if re.search("[/_]", str(number)):
        raise ValueError(f"{number} is no decimal")
    return Fraction(str(number))


def cell(value, *missing_codes):
    """None for a blank."""
    if str(value).strip().lower() in NO_NUMBER or exact(value) in missing_codes:
        return None
    return exact(value)
)py";

constexpr std::string_view wholeReader = R"py(

def whole(number):
    """A cell of an array."""
    return None if number is None else int(str(number))
)py";

constexpr std::string_view dressedReader = R"py(

def plain(value, mark, unit=""):
    """The digits of a number as people write it, such as $1,234.50, 1.234,5, 15%, (5) or 12,-"""
    if not isinstance(value, str) or value.strip().lower() in NO_NUMBER:
        return value
    text = re.sub("[−–]", "-", re.sub(r"[$€£¥₹\s'’]", "", value.replace(unit, "")))
    digits, other = text.strip("()%+-"), "." if mark == "," else ","
    if re.fullmatch(rf"[1-9][\d{other}]*[{other}]\d{{3}}([{mark}]\d*)?", digits):
        digits = digits.replace(other, "")
    sign = "-" if re.match(r"[-(]|.*\d-$", text) else ""
    return "0" if text == "-" else sign + digits.replace(",", ".") + ("e-2" if "%" in text else "")
)py";

constexpr std::string_view labelReader = R"py(

def label(value, *not_missing, keeps_zeros=False, digits=0):
    """None for a blank. True and TRUE are the same, and so are 101 and 101.0."""
    text = "" if value is None else str(value).strip()
    if text.lower() in NO_LABEL and text not in not_missing:
        return None
    if re.fullmatch(r"-?\d+\.0+" if keeps_zeros else r"-?\d+\.\d*0", text):
        text = text.rstrip("0").rstrip(".")
    if not isinstance(value, str) and text.isdigit():  # As a number, 00731 has lost its zeros.
        return text.zfill(digits)
    return text.lower() if text.lower() in ("true", "false") else text
)py";

constexpr std::string_view dateReader = R"py(

def day(value, form=""):
    """The days since 1970 of a date or a time. None for a blank.

    The form is the order of day, month and year, or "number" for such as 20240309 and a spreadsheet's 45360.
    """
    text = " ".join(str(value).split())
    if text.lower() in NO_NUMBER:
        return None
    if form == "number" and re.fullmatch(r"\d+(\.\d+)?", text):
        if exact(text) < 10_000_000:
            return exact(text) - (25568 if exact(text) < 61 else 25569)
        text = f"{exact(text)}T000000"
    text = re.sub(r"(?i)^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)", r"\1-\2-\3 \4:\5:", re.sub(r"(/\d{4}):", r"\1 ", text))
    clock = CLOCK.search(text)
    calendar = (text[: clock.start()] + " " + text[clock.end() :] if clock else text).lower()
    hour, minute, second, fraction, half, zone, sign, hours, minutes = clock.groups("") if clock else [""] * 9
    numbers = re.findall(r"\d+", calendar)
    if fraction and not second and not numbers:
        hour, minute, second = "", hour, minute
    hour = int(hour) % 12 + 12 * (half in "pP") if half else int(hour or 0)
    seconds = 3600 * hour + 60 * int(minute or 0) + exact((second or "0") + fraction.replace(",", "."))
    ahead = (60 * int(hours) + int(minutes or 0)) * int(sign + "1") if sign else ZONES.get(zone.lower(), 0)
    words = re.findall(r"[^\W\d]+", calendar)
    months = [MONTHS[word[:end]] for word in words for end in range(len(word) + 1) if word[:end] in MONTHS]
    if clock and len(numbers) < 2 and not months:
        turn = -1 if text.startswith("-") else 1
        days = turn * int(numbers[0]) if numbers else 0
        return days + ((1 if "day" in calendar else turn) * seconds - 60 * ahead) / 86400
    if months and len(numbers) in (1, 2) and len(max(numbers, key=len)) >= 6 - 2 * len(numbers):
        year, date = (numbers + ["1"])[:2] if len(numbers[0]) > 2 else numbers[::-1]
        month = months[-1]
    elif re.fullmatch(r"\d{4}[-/]\d\d|\d\d[-/]\d{4}", text):
        (month, year), date = sorted(numbers, key=len), 1
    else:
        order = "ymd" if numbers and len(numbers[0]) == 4 else form if len(form) == 3 else "dmy" * ("." in calendar)
        if not order or len(numbers) != 3 or not re.search(r"\d([-/.])\d+\1\d", calendar) or seconds > 86400:
            raise ValueError(f"{value} is no date")
        year, month, date = (numbers[order.index(part)] for part in "ymd")
    year = int(year) + (0 if int(year) > 99 else 2000 if int(year) < 69 else 1900)
    midnight = datetime(year, int(month), int(date))
    if "/" in zone and not sign:
        ahead = ZoneInfo(zone).utcoffset(midnight + timedelta(seconds=int(seconds))) // timedelta(minutes=1)
    return (midnight - datetime(1970, 1, 1)).days + (seconds - 60 * ahead) / 86400
)py";

constexpr std::string_view clockPattern = R"py(CLOCK = re.compile(
    r"(?i)(\d+):([0-5]\d)(?::(\d\d))?([.,]\d+)? ?(?:([ap])\.?m\b\.?)? ?([a-z/_]*) ?(?:([-+])(\d\d?):?(\d\d)?)?(?: ?[(\[].*)?"
)
)py";

bool holdsTimes(const ModelColumn& field) {
    return field.type == ColumnType::Date ||
           (field.type == ColumnType::Number && field.conventions.isTimeAlone);
}

bool isDressed(const ModelColumn& field) {
    return field.type == ColumnType::Number &&
           (field.conventions.isDressed || field.conventions.decimalMark == ',');
}

std::string marksOf(ColumnType type, std::span<const ModelColumn> fields) {
    // The user's words are the same for all columns.
    const std::vector<std::string_view> usual = missingMarks(type);
    std::vector<std::string> marks(usual.begin(), usual.end());
    for (const ModelColumn& field : fields.first(std::min<std::size_t>(fields.size(), 1)))
        marks.insert(marks.end(), field.conventions.blankWords.begin(), field.conventions.blankWords.end());
    std::ranges::transform(marks, marks.begin(), pythonString);
    return fmt::format("{{{}\n}}", wrappedList(marks, "    "));
}

std::string dictionaryOf(const std::map<std::string, int>& numbers) {
    std::vector<std::string> entries;
    entries.reserve(numbers.size());
    for (const auto& [name, number] : numbers)
        entries.push_back(fmt::format("{}: {}", pythonString(name), number));
    return fmt::format("{{{}{}}}", wrappedList(entries, "    "), entries.empty() ? "" : "\n");
}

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

std::string pythonCell(const ModelColumn& field) {
    const Conventions& conventions = field.conventions;
    std::string text = fmt::format("entry(row, {})", pythonString(field.name));
    if (holdsTimes(field)) {
        const std::string_view order =
            conventions.dateOrder ? dateOrderNames.at(static_cast<std::size_t>(*conventions.dateOrder)) : "";
        const std::string_view form = conventions.hasNumberedDates ? "number" : order;
        return fmt::format("day({}{})", text, form.empty() ? "" : ", " + pythonString(form));
    }
    if (!isQuantity(field.type)) {
        for (const std::string& word : conventions.labelWords)
            text += ", " + pythonString(word);
        return fmt::format("label({}{}{})", text, conventions.keepsZeros ? ", keeps_zeros=True" : "",
                           conventions.paddedDigits > 0 ? fmt::format(", digits={}", conventions.paddedDigits)
                                                        : "");
    }
    if (isDressed(field))
        text = fmt::format(R"(plain({}, "{}"{}))", text, conventions.decimalMark == ',' ? ',' : '.',
                           conventions.unit.empty() ? "" : ", " + pythonString(conventions.unit));
    for (const double code : field.missingCodes)
        text += ", " + pythonNumber(code);
    return fmt::format("cell({})", text);
}

std::string pythonReaders(std::span<const ModelColumn> fields) {
    using Numbers = std::map<std::string, int>;
    const auto isAny = [&](const auto& isSo) { return std::ranges::any_of(fields, isSo); };
    const bool hasTimes = isAny(holdsTimes);
    const bool hasLabels = isAny([](const ModelColumn& each) { return !isQuantity(each.type); });
    std::string text =
        fmt::format("import re\n{}from fractions import Fraction\n{}\nNO_NUMBER = {}\n",
                    hasTimes ? "from datetime import datetime, timedelta\n" : "",
                    hasTimes ? "from zoneinfo import ZoneInfo\n" : "", marksOf(ColumnType::Number, fields));
    if (hasLabels)
        text += fmt::format("NO_LABEL = {}\n", marksOf(ColumnType::Label, fields));
    if (hasTimes)
        text += fmt::format(
            "MONTHS = {}\nZONES = {}\n{}",
            dictionaryOf(isAny([](const ModelColumn& each) { return each.conventions.namesMonths; })
                             ? monthBeginnings()
                             : Numbers()),
            dictionaryOf(isAny([](const ModelColumn& each) {
                return each.conventions.zones != Conventions::Zones::None;
            })
                             ? zoneAbbreviations()
                             : Numbers()),
            clockPattern);
    const bool hasCells = isAny([](const ModelColumn& each) { return !each.element.empty(); });
    return fmt::format("{}{}{}{}{}{}", text, basicReaders, hasCells ? wholeReader : "",
                       isAny(isDressed) ? dressedReader : "", hasLabels ? labelReader : "",
                       hasTimes ? dateReader : "");
}

std::string_view whyPythonCannotRead(const Column& column) {
    return column.repeatedName().empty()
               ? ""
               : "a row has only one cell of each name, so rename the column as the export has it";
}

} // namespace fenceline
