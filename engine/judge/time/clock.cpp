#include "engine/judge/time/clock.h"

#include "engine/data/records.h"
#include "engine/data/time_unit.h"
#include "engine/measure/effort.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/thresholds.h"
#include "engine/model/text.h"

#include <numeric>

namespace fenceline {
namespace {

/// Of the steps from line to line.
struct Steps {
    double up = 0;
    double down = 0;
    double level = 0;

    explicit Steps(std::span<const double> cells) {
        for (const std::size_t row : spreadRows(cells.size() - 1, effort::rowsForCourse)) {
            up += cells[row + 1] > cells[row] ? 1 : 0;
            down += cells[row + 1] < cells[row] ? 1 : 0;
            level += cells[row + 1] == cells[row] ? 1 : 0;
        }
    }
    /// But for where the next group starts.
    bool areInOrder() const { return up != down && std::min(up, down) <= (up + down + level) / 10; }
    bool areOneWay() const { return up != down && std::min(up, down) == 0; }
};

/// It is mostly filled, and no one time has most of the rows.
bool partsRows(std::span<const double> times) {
    std::vector<double> some;
    const RowList rows = spreadRows(times.size(), effort::rowsForCourse);
    for (const std::size_t row : rows)
        if (!std::isnan(times[row]))
            some.push_back(times[row]);
    std::ranges::sort(some);
    return 10 * some.size() >= 9 * rows.size() &&
           2 * std::ranges::count(some, some[some.size() / 2]) <= std::ssize(some);
}

/// The column, and after it the first of each finer unit that keeps the lines in order.
Clock withFinerUnits(std::size_t column, TimeUnit unit, const TablePart& part) {
    const CodedTable& table = *part.table;
    Clock clock{{column}, table[column].values, false};
    std::vector<std::pair<TimeUnit, std::size_t>> finer;
    for (const std::size_t other : part.columns)
        if (const TimeUnit own = timeUnitOf(table[other]); own > unit && !table[other].hasGaps())
            finer.emplace_back(own, other);
    std::ranges::sort(finer);
    for (const auto& [own, other] : finer) {
        std::vector<double> times(table.rows());
        std::ranges::transform(
            clock.times, table[other].values, times.begin(),
            [count = lastOf(own) + 1](double coarse, double fine) { return coarse * count + fine; });
        const Steps before(clock.times);
        if (const Steps after(times); own > unit && after.areInOrder() && after.level < before.level) {
            clock.columns.push_back(other);
            clock.times = std::move(times);
            unit = own;
        }
    }
    return clock;
}

/// By their years, and within a year as they first come in the file.
std::vector<double> timesOfPeriods(std::size_t column, const CodedTable& table) {
    const Codes& codes = table.codes(column);
    std::vector<double> byCode(codes.size(), NAN);
    for (Codes::Code code = 1; code < codes.size(); ++code)
        byCode[code] = yearIn(codes.label(code)).value_or(0);
    const double step = (byCode[1] > byCode.back() ? -1 : 1) / static_cast<double>(codes.size());
    std::vector<double> times(table.rows());
    for (std::size_t row = 0; row < times.size(); ++row)
        times[row] = byCode[codes[row]] + step * codes[row];
    return times;
}

bool speaksOfBirth(const Column& column) {
    return std::ranges::any_of(wordsOf(column.name), [](const std::string& word) {
        return word.starts_with("birth") || word == "born" || word == "dob";
    });
}

/// It numbers the rows with few left out, or goes one way as a serial number does. Sorted amounts span more,
/// and among records they also thin out at their ends.
bool isCounter(const Column& column, bool isAmongRecords) {
    const Steps steps(column.values);
    const Extent& extent = column.extent;
    const auto rows = static_cast<double>(extent.count);
    const bool isDense =
        steps.level == 0 && extent.span() + 1 >= rows && extent.span() < threshold::gapsOfCounter * rows;
    if (!extent.whole || !steps.areOneWay())
        return extent.whole && isDense && column.type == ColumnType::Identifier;
    const std::span cells(column.values);
    const std::size_t tenth = cells.size() / 10;
    const bool keepsPace = 5 * std::max(std::abs(cells[tenth] - cells.front()),
                                        std::abs(cells.back() - cells[cells.size() - 1 - tenth])) <
                           extent.span();
    return isDense || column.type == ColumnType::Identifier || (isAmongRecords && keepsPace) ||
           (extent.min >= 10'000 && extent.max < 2 * extent.min);
}

/// The better a column tells the time, the less this is.
enum class Telling : std::uint8_t { SortedDate, SortedPeriod, Date, Period, SortedTime, Counter, None };

Telling tellingOf(std::size_t index, const CodedTable& table, bool isAmongRecords) {
    const Column& column = table[index];
    if (!column.hasMostlyValues())
        return column.type != ColumnType::Text && namesYears(index, table) ? Telling::Period : Telling::None;
    if (column.conventions.isTimeAlone || !column.element.empty() || speaksOfBirth(column))
        return Telling::None;
    const Steps steps(column.values);
    const TimeUnit unit = timeUnitOf(column);
    if (column.type == ColumnType::Date || unit == TimeUnit::Moment)
        return steps.areInOrder()                ? Telling::SortedDate
               : column.type == ColumnType::Date ? Telling::Date
                                                 : Telling::None;
    if (unit == TimeUnit::Year) // The year in which a house was built is not that of its row.
        return steps.areInOrder()                                           ? Telling::SortedPeriod
               : wordsOf(column.name).size() == 1 && namesTime(column.name) ? Telling::Period
                                                                            : Telling::None;
    if (namesTime(column.name) && (steps.areOneWay() || (steps.areInOrder() && unit == TimeUnit::None)))
        return Telling::SortedTime;
    return isCounter(column, isAmongRecords) ? Telling::Counter : Telling::None;
}

bool isPointCloud(const TablePart& part) {
    const auto has = [&](std::string_view name) { return findName(part.table->names(), name).has_value(); };
    const auto isNumber = [&](std::size_t column) {
        return (*part.table)[column].type == ColumnType::Number;
    };
    return !part.table->table().preferred.empty() ||
           (has("x") && has("y") && std::ranges::all_of(part.columns, isNumber));
}

/// A meter or a timer seldom stands nearly still. Of the gaps between sorted values, one in seven is less
/// than a seventh of their mean, and in a scan most are.
bool runsSteadily(const Column& column) {
    const double little = column.extent.span() / static_cast<double>(column.values.size()) / 7;
    const RowList rows = spreadRows(column.values.size() - 1, effort::rowsForCourse);
    const auto small = static_cast<double>(std::ranges::count_if(rows, [&](std::size_t row) {
        return !(std::abs(column.values[row + 1] - column.values[row]) > little);
    }));
    const double expected = static_cast<double>(rows.size()) / 7;
    return 2 * small < expected && expected - small > 2 * std::sqrt(expected);
}

/// By an amount or a word, and not by the number of a batch.
bool isSorted(const TablePart& part, const Clock& clock) {
    const CodedTable& table = *part.table;
    return std::ranges::any_of(part.columns, [&](std::size_t index) {
        const Column& column = table[index];
        if (std::ranges::count(clock.columns, index) > 0 || namesTime(column.name) ||
            timeUnitOf(column) != TimeUnit::None)
            return false;
        if (column.type == ColumnType::Number) // Beside a counter, it may be a meter.
            return clock.columns.empty() && Steps(column.values).areOneWay() &&
                   !(column.extent.whole && column.extent.span() == 1) && !runsSteadily(column);
        return column.type == ColumnType::Label && table.codes(index).size() > 2 &&
               std::ranges::none_of(table.codes(index).label(1), isDigit) &&
               comesInBlocks(table.codes(index), table.rows());
    });
}

} // namespace

Clock clockOf(const TablePart& part) {
    const CodedTable& table = *part.table;
    if (part.rows() < threshold::rowsForRelation)
        return {};
    std::vector<std::pair<Telling, std::size_t>> columns;
    for (const bool areRecords = holdsRecords(part); const std::size_t column : part.columns)
        columns.emplace_back(tellingOf(column, table, areRecords), column);
    std::ranges::sort(columns);
    Clock clock;
    for (const auto& [telling, column] : columns) {
        if (telling == Telling::None)
            break;
        const Column& cells = table[column];
        const TimeUnit unit =
            cells.type == ColumnType::Date && cells.extent.whole ? TimeUnit::Day : timeUnitOf(cells);
        Clock own = !cells.hasMostlyValues()  ? Clock{{column}, timesOfPeriods(column, table), false}
                    : unit > TimeUnit::Moment ? withFinerUnits(column, unit, part)
                                              : Clock{{column}, cells.values, telling == Telling::Counter};
        if (partsRows(own.times)) {
            clock = std::move(own);
            break;
        }
    }
    if (clock.isCount && (isPointCloud(part) || isSorted(part, clock)))
        return {};
    if (clock.columns.empty()) {
        clock.times.resize(table.rows());
        std::iota(clock.times.begin(), clock.times.end(), 0.0);
    }
    return clock;
}

std::optional<std::size_t> seriesColumnOf(const TablePart& part, const Clock& clock) {
    const CodedTable& table = *part.table;
    if (clock.columns.empty())
        return std::nullopt;
    // In a large table, the rows of one time are either neighbours or far apart.
    RowList rows = united(spreadRows(table.rows(), effort::rowsForCourse),
                          firstRows(std::min(table.rows(), effort::rowsForCourse)));
    std::erase_if(rows, [&](std::size_t row) { return std::isnan(clock.times[row]); });
    const auto repeatsWith = [&](const Codes* codes) {
        std::vector<std::pair<double, Codes::Code>> keys;
        for (const std::size_t row : rows)
            keys.emplace_back(clock.times[row], codes ? (*codes)[row] : 0);
        std::ranges::sort(keys);
        return static_cast<std::size_t>(keys.end() - std::unique(keys.begin(), keys.end()));
    };
    const std::size_t repeats = repeatsWith(nullptr);
    std::optional<std::size_t> best;
    for (const std::size_t column : repeats > mostExceptions(rows.size()) ? part.columns : RowList()) {
        if (table[column].type != ColumnType::Label && table[column].type != ColumnType::Identifier)
            continue;
        const Codes& codes = table.codes(column);
        if (2 * codes.size() < table.rows() && (!best || codes.size() < table.codes(*best).size()) &&
            repeatsWith(&codes) <= mostSlips(repeats))
            best = column;
    }
    return best;
}

bool namesYears(std::size_t column, const CodedTable& table) {
    // The first cells tell most columns, and save coding them.
    const Column& cells = table[column];
    if (cells.valueless.empty() || !yearIn(cells.valuelessText(0)) ||
        !yearIn(cells.valuelessText(cells.valueless.size() - 1)))
        return false;
    const Codes& codes = table.codes(column);
    for (Codes::Code code = 1; code < codes.size(); ++code)
        if (!yearIn(codes.label(code)))
            return false;
    return 2 * codes.size() < table.rows() || namesTime(cells.name);
}

bool comesInBlocks(const Codes& codes, std::size_t rows) {
    std::size_t changes = 0;
    for (std::size_t row = 1; row < rows && changes < codes.size() * 3 / 2; ++row)
        changes += codes[row] != codes[row - 1] ? 1 : 0;
    return 2 * changes < 3 * (codes.size() - 1);
}

} // namespace fenceline
