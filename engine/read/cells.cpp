#include "engine/read/cells.h"

#include "engine/model/number.h"
#include "engine/model/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <string>

namespace fenceline {
namespace {

using namespace std::string_view_literals;

/// Takes the group marks out of "1,234,567" or India's "12,34,567". Returns false if they mark off no
/// thousands.
bool ungroup(std::string& text, char decimalMark) {
    const auto isMark = [other = decimalMark == '.' ? ',' : '.'](char each) {
        return each == other || each == ' ' || each == '\'';
    };
    const std::size_t first = std::ranges::find_if(text, isMark) - text.begin();
    if (first == text.size())
        return true;
    const char mark = text[first];
    const std::size_t start = text[0] == '+' || text[0] == '-' ? 1 : 0;
    const std::size_t end = std::min(text.find(decimalMark), text.size());
    if (first == start || first - start > 3 || first + 4 > end || text[start] == '0')
        return false;
    const std::size_t step = mark == ',' && first + 4 < end && text[first + 3] == mark ? 3 : 4;
    for (std::size_t at = first; at < end; ++at)
        if ((at - first) % step == 0 && at + 4 <= end ? text[at] != mark : !isDigit(text[at]))
            return false;
    if (text[end - 4] != mark || text.find(mark, end) != std::string::npos)
        return false;
    std::erase(text, mark);
    return true;
}

double valueOf(std::string text, char decimalMark, bool isPercentage) {
    if (!ungroup(text, decimalMark))
        return NAN;
    std::ranges::replace(text, decimalMark, '.');
    if (isPercentage)
        text += "e-2";
    return parseNumber(text).value_or(NAN);
}

bool takeSign(std::string& text, std::string_view sign) {
    const std::size_t at = text.find(sign);
    if (at > 1 && !text.ends_with(sign) &&
        (at == std::string::npos || at + sign.size() + 1 != text.size() || text.back() != ')'))
        return false;
    text.erase(at, sign.size());
    return true;
}

/// Gives the many blanks, dashes and digits of Unicode their plain forms, but turns no power into a digit.
std::string plainCharacters(const std::string& text) {
    static const QRegularExpression raisedOrFraction(R"(\p{No})");
    const QString wide = QString::fromStdString(text);
    return wide.contains(raisedOrFraction) ? text
                                           : wide.normalized(QString::NormalizationForm_KC)
                                                 .replace(u'\u2019', '\'')
                                                 .replace(u'\u2212', '-')
                                                 .replace(u'\u2013', '-')
                                                 .toStdString();
}

void trim(std::string& text) {
    text.erase(0, text.find_first_not_of(' '));
    text.erase(text.find_last_not_of(' ') + 1);
}

/// Leaves the sign, the digits and their marks. Returns whether there was a percent sign.
bool undress(std::string& text) {
    bool isMoney = false;
    for (const std::string_view sign : {"$"sv, "€"sv, "£"sv, "¥"sv, "₹"sv})
        isMoney = isMoney || takeSign(text, sign);
    if (std::ranges::any_of(text, [](unsigned char each) { return each >= 0x80; }))
        text = plainCharacters(text);
    const bool isPercentage = takeSign(text, "%");
    trim(text);
    // Accountants' zero, their whole prices such as 12,- and their minus signs.
    if (isMoney && text == "-") {
        text = "0";
    } else if (text.ends_with(",-") || text.ends_with(".-")) {
        text.back() = '0';
    } else if (text.starts_with('(') && text.ends_with(')')) {
        text = text.substr(1, text.size() - 2);
        trim(text);
        text.insert(0, 1, '-');
    } else if (text.ends_with('-')) {
        std::rotate(text.begin(), text.end() - 1, text.end());
    }
    return isPercentage;
}

} // namespace

CellNumber cellNumber(std::string_view cell) {
    if (cell.empty() || cell.size() > 400 || std::ranges::any_of(cell, [](char each) {
            return each == ':' || each == '/' || (isLetter(each) && (each | 0x20) != 'e' && each != 'D');
        }))
        return {};
    std::string text(cell);
    if (const std::size_t mark = cell.find('D');
        mark != std::string_view::npos && cell.find_first_of("+-", mark) == mark + 1 && cell.find('.') < mark)
        text[mark] = 'e'; // Fortran's exponent.
    const bool isBare = isDigit(cell.back()) && std::ranges::all_of(cell, [](unsigned char each) {
                            return each >= '+' && each < 0x80;
                        });
    const bool isPercentage = !isBare && undress(text);
    return {valueOf(text, '.', isPercentage), valueOf(text, ',', isPercentage)};
}

std::string_view unitIn(std::string_view cell) {
    constexpr std::size_t longestUnit = 12;
    constexpr std::array others{"st"sv, "nd"sv, "rd"sv, "th"sv, "s"sv, "am"sv, "pm"sv, "AM"sv, "PM"sv};
    const std::size_t end = cell.find_first_not_of("0123456789+-.,' ");
    if (end == 0 || end == std::string_view::npos || cell.size() - end > longestUnit)
        return {};
    std::string_view unit = cell.substr(end);
    const bool isSpaced = cell[end - 1] == ' ';
    // Only a last digit is a power, as in m2. Without a blank, 3rd is a rank and 1990s a decade.
    const bool isWord =
        (isLetter(unit[0]) || static_cast<unsigned char>(unit[0]) >= 0x80) &&
        unit.substr(0, unit.size() - 1).find_first_of("0123456789 ,;|\t") == std::string_view::npos &&
        (isSpaced || std::ranges::count(others, unit) == 0);
    return isWord && !cellNumber(cell).isNumber() && cellNumber(cell.substr(0, end)).isNumber() ? unit : "";
}

} // namespace fenceline
