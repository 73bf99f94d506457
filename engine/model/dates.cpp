#include "engine/model/dates.h"

#include "engine/model/calendar_words.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace fenceline {
namespace {

using namespace std::string_view_literals;

/// Words between the parts, as in "the 5th of May at 10:30" and "5 de mayo de 2024".
constexpr std::array fillers{"t"sv,  "at"sv, "of"sv,  "st"sv, "nd"sv, "rd"sv, "th"sv, "de"sv, "del"sv,
                             "er"sv, "um"sv, "uhr"sv, "à"sv,  "om"sv, "kl"sv, "r"sv,  "г"sv};

bool isEnglishMonth(std::string_view word) {
    return "jan feb mar apr may jun jul aug sep oct nov dec"sv.find(inLowerCase(word.substr(0, 3))) !=
           std::string_view::npos;
}

bool isWordByte(char each) {
    return isLetter(each) || static_cast<unsigned char>(each) >= 0x80;
}

struct Part {
    int value = 0;
    std::size_t digits = 0; ///< None in a month's name.

    /// Two digits stand for 1969 to 2068, as in POSIX.
    int year() const { return digits == 4 ? value : value + (value < 69 ? 2000 : 1900); }
};

double dayAt(Part year, Part month, Part day) {
    const bool fits =
        (year.digits == 2 || year.digits == 4) && month.digits <= 2 && day.digits >= 1 && day.digits <= 2;
    return fits ? daysOf(year.year(), month.value, day.value) : NAN;
}

class DateReader {
public:
    explicit DateReader(std::string_view text) : text_(text), rest_(text) {}

    std::optional<WrittenDate> read() {
        const bool isNegative = take("-");
        while (!rest_.empty())
            if (!takeNext())
                return std::nullopt;
        // Programs write the whole days of a duration as "1 day, 2:30:00" or "1-02:30:00".
        const bool startsWithDays =
            count_ == 1 && date_.hasTime && parts_[0].digits > 0 &&
            (countsDays_ || (parts_[0].digits < 4 && (marks_[0] == '-' || marks_[0] == '.')));
        const double sign = isNegative ? -1 : 1;
        // The time in "-1 day, 23:00:00" is added.
        seconds_ *= countsDays_ ? 1 : sign;
        if (startsWithDays) {
            seconds_ += sign * parts_[0].value * secondsInDay;
            count_ = 0;
        }
        date_.hasDate = count_ > 0;
        date_.namesMonth = !monthWord_.empty();
        if (date_.hasDate && (isNegative || countsDays_ || seconds_ > secondsInDay))
            return std::nullopt;
        date_.days = date_.hasDate || !date_.hasTime ? calendarDays() : std::array<double, 3>{};
        for (double& days : date_.days)
            days = inUtc(days);
        return std::ranges::all_of(date_.days, [](double days) { return std::isnan(days); })
                   ? std::nullopt
                   : std::optional(date_);
    }

private:
    double inUtc(double midnight) {
        std::optional<int> offset = date_.offset;
        if (!date_.zone.empty() && !std::isnan(midnight)) {
            date_.offset = offset = zoneOffset(date_.zone, midnight + seconds_ / secondsInDay);
        }
        return midnight + (seconds_ - 60 * offset.value_or(0)) / secondsInDay;
    }

    bool takeNext() {
        if (takeBlank())
            return true;
        if (isWordByte(rest_[0]))
            return takeName();
        if (!isDigit(rest_[0])) {
            const char mark = rest_[0];
            const bool isBetweenParts = count_ == 1 || count_ == 2;
            if (isBetweenParts && marks_.at(count_ - 1) == 0)
                marks_.at(count_ - 1) = mark;
            return take(",") || take(".") || (isBetweenParts && (take("-") || take("/"))) ||
                   (countsDays_ && take("+")) || (count_ == 3 && (take(":") || take("_")));
        }
        const Part part = takeNumber();
        if (!date_.hasTime && part.digits <= (count_ == 0 ? 5 : 2) && take(":"))
            return takeTime(part.value);
        if (part.digits == 8 && count_ == 0 && take("T"))
            return takeCompact(part.value);
        return add(part);
    }

    /// Also the unbreakable ones that many locales put into their dates.
    bool takeBlank() {
        if (!take(" ") && !take("\u00A0") && !take("\u202F"))
            return false;
        if ((count_ == 1 || count_ == 2) && marks_.at(count_ - 1) == 0)
            marks_.at(count_ - 1) = ' ';
        return true;
    }

    bool takeName() {
        const std::string_view word = takeWord();
        const auto isWord = [word](std::string_view each) { return isAlike(each, word); };
        if (count_ > 0 && std::ranges::any_of(fillers, isWord))
            return true;
        if (count_ == 1 && (isWord("day") || isWord("days")))
            return countsDays_ = true;
        // Most words in a table are none of these, and one without a digit beside it is not looked up.
        if (count_ == 0 && std::ranges::none_of(rest_, isDigit))
            return false;
        const int month = monthNamed(word);
        if (month > 0 && count_ == 2 && parts_[0].digits == 0 && isWeekday(monthWord_)) {
            // The first "mar" in "mar 5 mar 2024" is a Tuesday.
            parts_[0] = parts_[1];
            count_ = 1;
        }
        monthWord_ = month > 0 ? word : monthWord_;
        if (month > 0)
            return add({month, 0});
        take("-feira"); // The rest of a Portuguese weekday.
        return hasWeekday_ = (count_ == 0 || count_ == 3) && word.size() > 1 &&
                             (rest_.empty() || !isDigit(rest_[0])) && isWeekday(word);
    }

    bool takeTime(int hour) {
        const Part minute = takeNumber();
        if (take(":")) {
            const Part second = takeNumber();
            return minute.digits == 2 && second.digits == 2 && finishTime(hour, minute.value, second.value);
        }
        // Only seconds have a fraction, as in the lap time 40:39.7.
        if (count_ == 0 && rest_.size() > 1 && (rest_[0] == '.' || rest_[0] == ',') && isDigit(rest_[1]))
            return minute.digits == 2 && finishTime(hour / 60, hour % 60, minute.value);
        date_.mayBeMinutes = hour > 24;
        date_.codeStem = hour > 24 ? text_ : "";
        // 1990:01 is rather a month or a quarter.
        return minute.digits == 2 && hour < 1000 && finishTime(hour, minute.value, 0);
    }

    /// 20240309T103000
    bool takeCompact(int day) {
        const Part time = takeNumber();
        marks_ = {'-', '-'};
        return add({day / 10000, 4}) && add({day / 100 % 100, 2}) && add({day % 100, 2}) &&
               time.digits == 6 && finishTime(time.value / 10000, time.value / 100 % 100, time.value % 100);
    }

    bool finishTime(int hour, int minute, int second) {
        if (rest_.size() > 1 && isDigit(rest_[1]) && (take(".") || take(","))) {
            const Part fraction = takeNumber();
            seconds_ = fraction.value / std::pow(10.0, fraction.digits);
        }
        takeBlank();
        const bool isAfternoon = take("pm") || take("p.m.");
        if (isAfternoon || take("am") || take("a.m.")) {
            if (hour > 12)
                return false;
            hour = hour % 12 + (isAfternoon ? 12 : 0);
        }
        date_.hasTime = true;
        seconds_ += 3600.0 * hour + 60 * minute + second;
        takeZone();
        return minute < 60 && second <= 60 && takeOffset();
    }

    /// A name such as CEST or Europe/Berlin.
    void takeZone() {
        takeBlank();
        const auto isPart = [](char each) { return isLetter(each) || each == '/' || each == '_'; };
        const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, isPart));
        const bool isCapitals = name.size() >= 3 && name.size() <= 5 && std::ranges::all_of(name, isCapital);
        const bool isPlace = name.find('/') != std::string_view::npos && isLetter(name[0]);
        if (!name.empty() &&
            (zoneOffset(name, 0) || (count_ >= 2 && (isPlace || (isCapitals && !isAlike(name, "uhr")))))) {
            date_.zone = name;
            rest_.remove_prefix(name.size());
        }
    }

    bool takeOffset() {
        takeBlank();
        const bool isBehind = take("-");
        if (!isBehind && !take("+"))
            return true;
        const Part first = takeNumber();
        const int hours = first.digits == 4 ? first.value / 100 : first.value;
        const int minutes =
            take(":") ? takeNumber().value : (first.value % 100) * (first.digits == 4 ? 1 : 0);
        if (first.digits == 0 || hours > 14 || minutes >= 60)
            return false;
        // The offset says it all, whatever name stands before or after it.
        takeZone();
        if ((rest_.starts_with('(') && rest_.ends_with(')')) ||
            (rest_.starts_with('[') && rest_.ends_with(']')))
            rest_ = {};
        date_.zone = {};
        date_.offset = (isBehind ? -1 : 1) * (60 * hours + minutes);
        return count_ > 0; // 8:00-12:00 is a span.
    }

    std::array<double, 3> calendarDays() {
        const auto plain = [](double days) { return std::array{days, days, days}; };
        const auto [first, second, third] = parts_;
        if (!monthWord_.empty() && marks_[0] != ' ' && std::ranges::all_of(monthWord_, isCapital) &&
            (count_ == 2 || !isEnglishMonth(monthWord_)))
            date_.codeStem = monthWord_;
        if (count_ == 2) {
            const auto [year, month] =
                first.digits == 4 ? std::pair(first, second) : std::pair(second, first);
            const bool isJoined = month.digits == 2 && (marks_[0] == '-' || marks_[0] == '/');
            if (isYearSpan(text_))
                date_.codeStem = "-";
            return plain(year.digits == 4 && (month.digits == 0 || isJoined) && !hasWeekday_
                             ? dayAt(year, month, {1, 1})
                             : NAN);
        }
        if (count_ < 3)
            return plain(NAN);
        if (first.digits == 0)
            return plain(dayAt(third, first, second));
        if (second.digits == 0)
            return plain(first.digits == 4 ? dayAt(first, second, third) : dayAt(third, second, first));
        date_.isDotted = marks_[0] == '.';
        const bool isVersion = date_.isDotted && first.digits + second.digits + third.digits < 6;
        if (marks_[0] != marks_[1] || isVersion || "-/."sv.find(marks_[0]) == std::string_view::npos)
            return plain(NAN);
        if (first.digits == 4)
            return plain(dayAt(first, second, third));
        return {dayAt(third, second, first), dayAt(third, first, second), dayAt(first, second, third)};
    }

    bool add(Part part) {
        if (count_ == parts_.size())
            return false;
        parts_.at(count_++) = part;
        return true;
    }

    Part takeNumber() {
        Part part;
        for (; !rest_.empty() && isDigit(rest_[0]) && part.digits < 9; rest_.remove_prefix(1))
            part = {10 * part.value + (rest_[0] - '0'), part.digits + 1};
        return part;
    }

    std::string_view takeWord() {
        std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, isWordByte));
        word = word.substr(0, std::min(word.find("\u00A0"), word.find("\u202F")));
        rest_.remove_prefix(word.size());
        return word;
    }

    bool take(std::string_view text) {
        const bool isThere =
            isLetter(text[0]) ? isAlike(rest_.substr(0, text.size()), text) : rest_.starts_with(text);
        rest_.remove_prefix(isThere ? text.size() : 0);
        return isThere;
    }

    std::string_view text_;
    std::string_view rest_;
    std::array<Part, 3> parts_{};
    std::array<char, 2> marks_{}; ///< What follows the first two parts.
    std::size_t count_ = 0;
    std::string_view monthWord_;
    bool hasWeekday_ = false;
    bool countsDays_ = false;
    double seconds_ = 0;
    WrittenDate date_;
};

} // namespace

std::optional<WrittenDate> parseDate(std::string_view text) {
    return text.size() <= 80 ? DateReader(text).read() : std::nullopt;
}

bool isYearSpan(std::string_view text) {
    if ((text.size() != 7 && text.size() != 9) || (text[4] != '-' && text[4] != '/'))
        return false;
    const std::optional<double> first = parseNumber(text.substr(0, 4));
    return first && isWhole(*first) && numberText(*first + 1).ends_with(text.substr(5));
}

double daysOf(int year, int month, int day) {
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31)
        return NAN;
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    return date.ok() ? static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) : NAN;
}

double daysFromSerial(double serial) {
    // Spreadsheets count a 29 February 1900, which there was not.
    return serial + daysOf(1899, 12, serial < 61 ? 31 : 30);
}

std::string isoText(double days, const WrittenDate& form) {
    using namespace std::chrono;
    const sys_time<milliseconds> moment(milliseconds(std::llround(days * secondsInDay * 1000)) +
                                        minutes(form.offset.value_or(0)));
    const sys_days midnight = form.hasDate ? floor<std::chrono::days>(moment) : sys_days();
    const year_month_day date(midnight);
    const hh_mm_ss time(moment - midnight);
    std::string text;
    if (form.hasDate)
        text = fmt::format("{:04}-{:02}-{:02}{}", static_cast<int>(date.year()),
                           static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                           form.hasTime ? "T" : "");
    if (!form.hasTime)
        return text;
    text += fmt::format("{}{:02}:{:02}:{:02}", time.is_negative() ? "-" : "", time.hours().count(),
                        time.minutes().count(), time.seconds().count());
    if (time.subseconds().count() > 0)
        text += fmt::format(".{:03}", time.subseconds().count());
    if (const int offset = form.offset.value_or(0); offset != 0)
        return text + fmt::format("{}{:02}:{:02}", offset < 0 ? '-' : '+', std::abs(offset) / 60,
                                  std::abs(offset) % 60);
    return form.offset ? text + 'Z' : text;
}

} // namespace fenceline
