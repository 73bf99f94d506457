#include "engine/model/calendar_words.h"

#include "engine/model/dates.h"
#include "engine/model/text.h"

#include <unicode/dtfmtsym.h>
#include <unicode/normalizer2.h>
#include <unicode/timezone.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

namespace fenceline {
namespace {

/// No word names one month in one of these and another in the next, as Croatian's would.
constexpr std::array languages{"en", "de", "de_AT", "fr", "es", "it", "pt", "nl", "sv", "da", "nb",
                               "fi", "pl", "cs",    "sk", "hu", "ro", "tr", "el", "ru", "uk"};

/// Its letters in lower case, and without their accents.
std::string plainLetters(const icu::UnicodeString& word) {
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString parts = icu::Normalizer2::getNFDInstance(status)->normalize(word, status).foldCase();
    for (std::int32_t place = parts.length(); place-- > 0;)
        if (u_isalpha(parts[place]) == 0)
            parts.remove(place, 1);
    std::string letters;
    return parts.toUTF8String(letters);
}

std::string plainLetters(std::string_view word) {
    return std::ranges::all_of(word, isLetter) ? inLowerCase(word)
                                               : plainLetters(icu::UnicodeString::fromUTF8(
                                                     {word.data(), static_cast<std::int32_t>(word.size())}));
}

using Symbols = icu::DateFormatSymbols;
using NameList = const icu::UnicodeString* (Symbols::*)(std::int32_t&, Symbols::DtContextType,
                                                        Symbols::DtWidthType) const;
using NumberedNames = std::vector<std::pair<icu::UnicodeString, int>>;

NumberedNames namesIn(NameList list) {
    NumberedNames all;
    for (const char* language : languages) {
        UErrorCode status = U_ZERO_ERROR;
        const Symbols symbols(icu::Locale(language), status);
        for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE})
            for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
                std::int32_t count = 0;
                const icu::UnicodeString* names = (symbols.*list)(count, context, width);
                for (int place = 0; place < count; ++place)
                    all.emplace_back(names[place], place + 1);
            }
    }
    return all;
}

NumberedNames monthNames() {
    NumberedNames all = namesIn(&Symbols::getMonths);
    // Windows writes the German März so.
    all.insert(all.end(), {{u"Mrz", 3}, {u"Maerz", 3}});
    return all;
}

/// With a number for each: that of its month or its day.
class CalendarNames {
public:
    explicit CalendarNames(const NumberedNames& names) {
        for (const auto& [name, number] : names)
            numbers_.emplace(plainLetters(name), number);
        numbers_.erase("");
    }

    int numberOf(const std::string& word) const {
        auto next = numbers_.lower_bound(word);
        if (next != numbers_.end() && next->first == word)
            return next->second;
        int number = 0;
        for (; word.size() >= 3 && next != numbers_.end() && next->first.starts_with(word); ++next) {
            if (number != 0 && number != next->second)
                return 0;
            number = next->second;
        }
        return number;
    }

private:
    std::map<std::string, int> numbers_;
};

/// CST is that of RFC 2822, and BST is British. IST is missing, since India, Ireland and Israel all use it.
constexpr std::array<std::pair<std::string_view, double>, 32> zoneHours{{
    {"z", 0},     {"ut", 0},    {"utc", 0},   {"gmt", 0},   {"wet", 0},  {"west", 1},   {"bst", 1},
    {"cet", 1},   {"cest", 2},  {"mez", 1},   {"mesz", 2},  {"eet", 2},  {"eest", 3},   {"msk", 3},
    {"est", -5},  {"edt", -4},  {"cst", -6},  {"cdt", -5},  {"mst", -7}, {"mdt", -6},   {"pst", -8},
    {"pdt", -7},  {"akst", -9}, {"akdt", -8}, {"jst", 9},   {"awst", 8}, {"acst", 9.5}, {"acdt", 10.5},
    {"aest", 10}, {"aedt", 11}, {"nzst", 12}, {"nzdt", 13},
}};

} // namespace

int monthNamed(std::string_view word) {
    static const CalendarNames months(monthNames());
    return months.numberOf(plainLetters(word));
}

std::map<std::string, int> monthBeginnings() {
    std::map<std::string, int> all;
    const auto add = [&](const icu::UnicodeString& beginning, int month) {
        std::string text;
        all.emplace(inLowerCase(beginning.toUTF8String(text)), month);
    };
    const NumberedNames names = monthNames();
    std::map<std::string, int> plainNames;
    for (const auto& [name, month] : names)
        plainNames.emplace(plainLetters(name), month);
    for (const auto& [name, month] : names) {
        const auto isTelling = [&, month = month](const std::string& letters) {
            return std::ranges::none_of(plainNames, [&](const auto& other) {
                return other.second != month && other.first.starts_with(letters);
            });
        };
        std::int32_t length = 3;
        while (length < name.length() && name[length] != '.' &&
               !isTelling(plainLetters(name.tempSubString(0, length))))
            ++length;
        icu::UnicodeString beginning(name, 0, length);
        add(icu::UnicodeString::fromUTF8(plainLetters(beginning)), month);
        add(beginning.toLower(icu::Locale::getRoot()), month);
        add(beginning.toTitle(nullptr, icu::Locale::getRoot()), month);
        add(beginning.toUpper(icu::Locale::getRoot()), month);
    }
    return all;
}

std::map<std::string, int> zoneAbbreviations() {
    std::map<std::string, int> all;
    for (const auto& [abbreviation, hours] : zoneHours)
        all.emplace(abbreviation, static_cast<int>(60 * hours));
    return all;
}

bool isWeekday(std::string_view word) {
    static const CalendarNames days(namesIn(&Symbols::getWeekdays));
    return days.numberOf(plainLetters(word)) > 0;
}

std::optional<int> zoneOffset(std::string_view name, double days) {
    for (const auto& [abbreviation, hours] : zoneHours)
        if (isAlike(abbreviation, name))
            return static_cast<int>(60 * hours);
    if (name.find('/') == std::string_view::npos || std::isnan(days))
        return std::nullopt;
    // A column names the same zone in row after row.
    thread_local std::pair<std::string, std::unique_ptr<const icu::TimeZone>> last;
    if (last.first != name)
        last = {std::string(name), std::unique_ptr<const icu::TimeZone>(icu::TimeZone::createTimeZone(
                                       icu::UnicodeString::fromUTF8(std::string(name))))};
    if (*last.second == icu::TimeZone::getUnknown())
        return std::nullopt;
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t standard = 0;
    std::int32_t summer = 0;
    last.second->getOffset(std::round(days * secondsInDay) * 1000, 1, standard, summer, status);
    return (standard + summer) / 60'000;
}

} // namespace fenceline
