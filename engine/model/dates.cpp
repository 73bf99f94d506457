#include "engine/model/dates.h"

#include "engine/model/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace fenceline {
namespace {

using namespace std::string_view_literals;

constexpr std::array months{"january"sv,   "february"sv, "march"sv,    "april"sv,
                            "may"sv,       "june"sv,     "july"sv,     "august"sv,
                            "september"sv, "october"sv,  "november"sv, "december"sv};
constexpr std::array weekdays{"monday"sv, "tuesday"sv,  "wednesday"sv, "thursday"sv,
                              "friday"sv, "saturday"sv, "sunday"sv};
constexpr std::array fillers{"t"sv, "at"sv, "of"sv, "st"sv, "nd"sv, "rd"sv, "th"sv};

/// Counted from 1, or 0. Three letters are enough.
int placeAmong(std::span<const std::string_view> names, std::string_view word) {
    const auto found = std::ranges::find_if(names, [word](std::string_view name) {
        return word.size() >= 3 && isAlike(name.substr(0, word.size()), word);
    });
    return found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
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
    explicit DateReader(std::string_view text) : rest_(text) {}

    std::optional<WrittenDate> read() {
        while (!rest_.empty())
            if (!takeNext())
                return std::nullopt;
        date_.hasDate = count_ > 0;
        date_.days = date_.hasDate || !date_.hasTime ? calendarDays() : std::array<double, 3>{};
        for (double& days : date_.days)
            days += (seconds_ - 60 * date_.offset.value_or(0)) / secondsInDay;
        return std::ranges::all_of(date_.days, [](double days) { return std::isnan(days); })
                   ? std::nullopt
                   : std::optional(date_);
    }

private:
    bool takeNext() {
        if (isLetter(rest_[0]))
            return takeName();
        if (!isDigit(rest_[0])) {
            const char mark = rest_[0];
            const bool isBetweenParts = count_ == 1 || count_ == 2;
            if (isBetweenParts && marks_.at(count_ - 1) == 0)
                marks_.at(count_ - 1) = mark;
            return take(" ") || take(",") || take(".") || (isBetweenParts && (take("-") || take("/"))) ||
                   (count_ == 3 && (take(":") || take("_")));
        }
        const Part part = takeNumber();
        if (!date_.hasTime && part.digits <= 2 && take(":"))
            return takeTime(part.value);
        if (part.digits == 8 && count_ == 0 && take("T"))
            return takeCompact(part.value);
        return add(part);
    }

    bool takeName() {
        const std::string_view word = takeWord();
        if (const int month = placeAmong(months, word); month > 0)
            return add({month, 0});
        return placeAmong(weekdays, word) > 0 ||
               (count_ > 0 &&
                std::ranges::any_of(fillers, [word](auto each) { return isAlike(each, word); }));
    }

    bool takeTime(int hour) {
        const Part minute = takeNumber();
        const Part second = take(":") ? takeNumber() : Part{0, 2};
        return minute.digits == 2 && second.digits == 2 && finishTime(hour, minute.value, second.value);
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
        take(" ");
        const bool isAfternoon = take("pm") || take("p.m.");
        if (isAfternoon || take("am") || take("a.m."))
            hour = hour > 12 ? 99 : hour % 12 + (isAfternoon ? 12 : 0);
        date_.hasTime = true;
        seconds_ += 3600 * hour + 60 * minute + second;
        return minute < 60 && second <= 60 && seconds_ <= secondsInDay && takeOffset();
    }

    bool takeOffset() {
        take(" ");
        if (take("z") || take("utc") || take("gmt"))
            date_.offset = 0;
        const bool isBehind = take("-");
        if (!isBehind && !take("+"))
            return true;
        const Part first = takeNumber();
        const int hours = first.digits == 4 ? first.value / 100 : first.value;
        const int minutes =
            take(":") ? takeNumber().value : (first.value % 100) * (first.digits == 4 ? 1 : 0);
        if (first.digits == 0 || hours > 14 || minutes >= 60)
            return false;
        date_.offset = (isBehind ? -1 : 1) * (60 * hours + minutes);
        return count_ > 0; // 8:00-12:00 is a span.
    }

    std::array<double, 3> calendarDays() {
        const auto plain = [](double days) { return std::array{days, days, days}; };
        const auto [first, second, third] = parts_;
        if (count_ == 2) {
            const auto [year, month] =
                first.digits == 4 ? std::pair(first, second) : std::pair(second, first);
            const bool isJoined = month.digits == 2 && (marks_[0] == '-' || marks_[0] == '/');
            return plain(year.digits == 4 && (month.digits == 0 || isJoined) ? dayAt(year, month, {1, 1})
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
        const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, isLetter));
        rest_.remove_prefix(word.size());
        return word;
    }

    bool take(std::string_view text) {
        const bool isThere =
            isLetter(text[0]) ? isAlike(rest_.substr(0, text.size()), text) : rest_.starts_with(text);
        rest_.remove_prefix(isThere ? text.size() : 0);
        return isThere;
    }

    std::string_view rest_;
    std::array<Part, 3> parts_{};
    std::array<char, 2> marks_{}; ///< What follows the first two parts.
    std::size_t count_ = 0;
    double seconds_ = 0;
    WrittenDate date_;
};

} // namespace

std::optional<WrittenDate> parseDate(std::string_view text) {
    return text.size() <= 64 ? DateReader(text).read() : std::nullopt;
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
    const sys_days midnight = floor<std::chrono::days>(moment);
    const year_month_day date(midnight);
    const hh_mm_ss time(moment - midnight);
    std::string text;
    if (form.hasDate)
        text = fmt::format("{:04}-{:02}-{:02}{}", static_cast<int>(date.year()),
                           static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                           form.hasTime ? "T" : "");
    if (!form.hasTime)
        return text;
    text += fmt::format("{:02}:{:02}:{:02}", time.hours().count(), time.minutes().count(),
                        time.seconds().count());
    if (time.subseconds().count() > 0)
        text += fmt::format(".{:03}", time.subseconds().count());
    if (const int offset = form.offset.value_or(0); offset != 0)
        return text + fmt::format("{}{:02}:{:02}", offset < 0 ? '-' : '+', std::abs(offset) / 60,
                                  std::abs(offset) % 60);
    return form.offset ? text + 'Z' : text;
}

} // namespace fenceline
