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

/// With a number for each: that of its month or its day.
class CalendarNames {
public:
    using Symbols = icu::DateFormatSymbols;
    using List = const icu::UnicodeString* (Symbols::*)(std::int32_t&, Symbols::DtContextType,
                                                        Symbols::DtWidthType) const;

    CalendarNames(List list, std::map<std::string, int> more = {}) : numbers_(std::move(more)) {
        for (const char* locale : languages) {
            UErrorCode status = U_ZERO_ERROR;
            const Symbols symbols(icu::Locale(locale), status);
            for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE})
                for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
                    std::int32_t count = 0;
                    const icu::UnicodeString* names = (symbols.*list)(count, context, width);
                    for (int place = 0; place < count; ++place)
                        numbers_.emplace(plainLetters(names[place]), place + 1);
                }
        }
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
    // Windows writes the German März so.
    static const CalendarNames months(&icu::DateFormatSymbols::getMonths, {{"mrz", 3}, {"maerz", 3}});
    return months.numberOf(plainLetters(word));
}

bool isWeekday(std::string_view word) {
    static const CalendarNames days(&icu::DateFormatSymbols::getWeekdays);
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
