#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// A date is held as the days since 1970 in UTC, with its time of day as the fraction.

namespace fenceline {

inline constexpr double secondsInDay = 86400;
/// Spreadsheets count no further.
inline constexpr double firstSerialPast9999 = 2958466;

/// How to read 01/02/03.
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst, YearFirst };

inline constexpr std::array<std::string_view, 3> dateOrderNames{"dmy", "mdy", "ymd"};

inline std::string_view firstPart(DateOrder order) {
    return std::array{"day", "month", "year"}.at(static_cast<std::size_t>(order));
}

/// What a cell says, if it says a date, a time of day, or both.
struct WrittenDate {
    /// For each DateOrder, or NaN if it is no date in that order.
    std::array<double, 3> days{};
    bool hasDate = false; ///< A time alone counts from day 0, and may be a duration of many days.
    bool hasTime = false;
    bool isDotted = false;
    bool mayBeMinutes = false; ///< As 34:55 may be, though it is read as hours.
    /// If it may as well be a code, the piece of its text that says so: "-" of the years 2011-12, all of the
    /// ratio 70:30, and the OUT of OUT-2001, which is October in Portuguese.
    std::string_view codeStem;
    std::optional<int> offset; ///< The minutes ahead of UTC.
    bool namesMonth = false;
    std::string_view
        zone; ///< Its name, as a piece of the text. If it has no offset, it is not known, and counts as UTC.

    bool isPlain() const { return days[0] == days[1] && days[0] == days[2]; }
};

/// Reads ISO 8601, dates with points, slashes or dashes, and names of months, with times and zones.
std::optional<WrittenDate> parseDate(std::string_view text);

/// Two years that follow each other, as a fiscal year or a season is written: 2011-12 or 2011/2012.
bool isYearSpan(std::string_view text);

/// NaN unless there is such a day.
double daysOf(int year, int month, int day);

/// From a spreadsheet's count of days since 1900.
double daysFromSerial(double serial);

/// 2024-03-09, 2024-03-09T10:30:00, 10:30:00 or 36:00:00, with an offset if it was written with one.
std::string isoText(double days, const WrittenDate& form);

} // namespace fenceline
