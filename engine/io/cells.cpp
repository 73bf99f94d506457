#include "engine/io/cells.h"

#include "engine/model/number.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

namespace fenceline {
namespace {

using namespace std::string_view_literals;

/// Takes the group marks out of "1,234,567". Returns false if they do not mark off thousands.
bool ungroup(std::string& text, char decimalMark) {
    const std::string_view marks = decimalMark == '.' ? ", '" : ". '";
    const std::size_t first = text.find_first_of(marks);
    if (first == std::string::npos)
        return true;
    const char mark = text[first];
    const std::size_t start = text.find_first_not_of("+-");
    const std::size_t end = std::min(text.find(decimalMark), text.size());
    if (first == start || first - start > 3 || first > end || text[start] == '0' || (end - first) % 4 != 0)
        return false;
    for (std::size_t at = first; at < end; ++at)
        if ((at - first) % 4 == 0 ? text[at] != mark
                                  : std::isdigit(static_cast<unsigned char>(text[at])) == 0)
            return false;
    std::erase(text, mark);
    return true;
}

} // namespace

bool isMissingMark(std::string_view cell) {
    constexpr std::array marks{""sv,     "?"sv,    "-"sv,    "--"sv,   "."sv,       "na"sv,     "n/a"sv,
                               "nan"sv,  "-nan"sv, "#n/a"sv, "null"sv, "none"sv,    "<na>"sv,   R"(\n)"sv,
                               "n.a."sv, "–"sv,    "—"sv,    "nil"sv,  "missing"sv, "#div/0!"sv};
    return std::ranges::any_of(marks, [&](std::string_view mark) {
        return std::ranges::equal(cell, mark, {},
                                  [](unsigned char each) { return static_cast<char>(std::tolower(each)); });
    });
}

std::optional<double> cellNumber(std::string_view cell, char decimalMark) {
    const auto isLetter = [](char each) {
        return std::isalpha(static_cast<unsigned char>(each)) != 0 && each != 'e' && each != 'E';
    };
    if (cell.empty() || cell.size() > 400 || std::ranges::any_of(cell, isLetter))
        return std::nullopt;
    std::string text(cell);
    // Gives the many blanks and digits of Unicode their plain forms, but must not turn a power into a digit.
    if (std::ranges::any_of(cell, [](unsigned char each) { return each >= 0x80; })) {
        static const QRegularExpression raisedOrFraction(R"(\p{No})");
        const QString wide = QString::fromStdString(text);
        if (wide.contains(raisedOrFraction))
            return std::nullopt;
        text = wide.normalized(QString::NormalizationForm_KC)
                   .replace(u'\u2019', '\'')
                   .replace(u'\u2212', '-')
                   .toStdString();
    }
    for (const std::string_view sign : {"$", "€", "£", "¥", "%"})
        if (const std::size_t at = text.find(sign); at <= 1 || text.ends_with(sign))
            text.erase(at, sign.size());
    text.erase(0, text.find_first_not_of(' '));
    text.erase(text.find_last_not_of(' ') + 1);
    // Accountants' minus signs.
    if (text.starts_with('(') && text.ends_with(')'))
        text = "-" + text.substr(1, text.size() - 2);
    else if (text.ends_with('-'))
        std::rotate(text.begin(), text.end() - 1, text.end());
    if (!ungroup(text, decimalMark))
        return std::nullopt;
    std::ranges::replace(text, decimalMark, '.');
    return parseNumber(text);
}

bool isNumber(std::string_view cell) {
    return parseNumber(cell) || cellNumber(cell, '.') || cellNumber(cell, ',');
}

} // namespace fenceline
