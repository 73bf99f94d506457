#include "engine/judge/time/timeline.h"

#include "engine/base/parallel.h"
#include "engine/data/records.h"
#include "engine/judge/time/clock.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"
#include "engine/model/functions.h"

namespace fenceline {
namespace {

using Courses = std::vector<std::array<Course, 2>>;

/// Rows that tie stay together, in the last stretch that they reach.
std::vector<std::uint8_t> stretchesOf(std::span<const double> times, const RowList& sample) {
    std::vector<double> sorted;
    for (const std::size_t row : sample)
        if (!std::isnan(times[row]))
            sorted.push_back(times[row]);
    std::ranges::sort(sorted);
    std::vector<double> starts;
    for (std::size_t stretch = 1; stretch < stretchesOfTime && !sorted.empty(); ++stretch)
        starts.push_back(sorted[sorted.size() * stretch / stretchesOfTime]);
    std::vector<std::uint8_t> stretches(times.size());
    std::ranges::transform(times, stretches.begin(), [&](double time) {
        return std::isnan(time)
                   ? stretchesOfTime
                   : static_cast<std::uint8_t>(std::ranges::upper_bound(starts, time) - starts.begin());
    });
    return stretches;
}

/// A limit rests on the series of the outermost row. Whether that one moves, if it is still running.
bool seriesMoves(const Codes& series, std::span<const Reading> readings, const RowList& rows) {
    std::vector<Reading> own;
    for (std::size_t place = 0; place < rows.size(); ++place)
        if (series[rows[place]] == series[rows[0]])
            own.push_back(readings[place]);
    const auto [first, last] = std::ranges::minmax(own, {}, &Reading::stretch);
    return last.stretch >= firstLateStretch && first.stretch < firstLateStretch / 2 && Course(own).moves();
}

std::array<Course, 2> coursesOf(const Column& column, std::span<const std::uint8_t> stretches, RowList rows,
                                const Codes* series) {
    std::erase_if(rows, [&](std::size_t row) { return std::isnan(column.values[row]); });
    std::ranges::sort(rows, {}, [&](std::size_t row) { return column.values[row]; });
    std::array<Course, 2> courses;
    std::vector<Reading> readings(rows.size());
    for (double sign = -1; Course & course : courses) {
        std::ranges::transform(rows, readings.begin(), [&](std::size_t row) {
            return Reading{sign * column.values[row], stretches[row]};
        });
        course = Course(readings);
        course.wanders =
            course.wanders || (series != nullptr && !rows.empty() && seriesMoves(*series, readings, rows));
        std::ranges::reverse(rows);
        sign = -sign;
    }
    return courses;
}

/// Whether each cell is far nearer to the next than to just any other.
bool isSmooth(const Column& column) {
    double near = 0;
    double far = 0;
    for (const std::size_t row : spreadRows(column.values.size() - 1, effort::rowsForCourse)) {
        near += std::abs(column.values[row + 1] - column.values[row]);
        far += std::abs(column.values[row] - column.extent.mean);
    }
    return near < far;
}

/// Lines are in the order of time only if something drifts along them. In a scan of two or three coordinates,
/// one does so too, but another sweeps to and fro meanwhile.
bool showsTime(const TablePart& part, const Courses& courses) {
    RowList numbers = part.columns;
    std::erase_if(numbers,
                  [&](std::size_t column) { return (*part.table)[column].type != ColumnType::Number; });
    const auto drifts = [&](std::size_t column) {
        const auto& [down, up] = courses[column];
        return up.isGradual && ((up.wanders && up.slowShare > threshold::driftingShare) ||
                                (up.advances && down.retreats) || (down.advances && up.retreats));
    };
    const auto sweeps = [&](std::size_t column) {
        return !courses[column][1].wanders && isSmooth((*part.table)[column]);
    };
    return std::ranges::any_of(numbers, drifts) &&
           (numbers.size() > 3 || std::ranges::none_of(numbers, sweeps));
}

} // namespace

const Circumstances& noCircumstances() {
    static const Circumstances none;
    return none;
}

Timeline::Timeline(const TablePart& part) {
    const CodedTable& table = *part.table;
    const Clock clock = clockOf(part);
    const RowList sample = except(spreadRows(table.rows(), effort::rowsForCourse), part.withheld);
    if (clock.times.empty() || sample.empty())
        return;
    std::vector<std::uint8_t> stretches = stretchesOf(clock.times, sample);
    const std::optional<std::size_t> series = seriesColumnOf(part, clock);
    Courses courses(table.names().size());
    parallelFor(part.columns.size(), [&](std::size_t index) {
        if (const Column& column = table[part.columns[index]];
            isQuantity(column.type) && column.element.empty())
            courses[part.columns[index]] =
                coursesOf(column, stretches, sample, series ? &table.codes(*series) : nullptr);
    });
    if (clock.isCount && !(holdsRecords(part) && !clock.columns.empty()) && !showsTime(part, courses))
        return;
    stretches_ = std::move(stretches);
    courses_ = std::move(courses);
    clock_ = clock.columns;
    part.forEachRow(0, table.rows(), [this](std::size_t row) { latestRows_ += isLatest(row) ? 1 : 0; });
    series_ = series;
    for (const std::size_t column : clock_)
        if (isQuantity(table[column].type))
            order_.operands.push_back(Expression::ofColumn(column, valueTypeOf(table[column].type)));
}

Expression Timeline::previous(std::size_t column) const {
    Expression groups{Operation::List};
    if (series_)
        groups.operands.push_back(Expression::ofColumn(*series_, ValueType::Text));
    return called("previous", {Expression::ofColumn(column), groups, order_});
}

Course Timeline::courseOf(std::size_t column, double sign) const {
    return isKnown() ? courses_[column].at(sign > 0 ? 1 : 0) : Course();
}

bool Timeline::moves(std::size_t column) const {
    return isKnown() && std::ranges::any_of(courses_[column], [](const Course& course) {
               return course.wanders && !course.isCapped;
           });
}

bool Timeline::failsLately(std::span<const std::size_t> broken, Strictness strictness) const {
    const auto late =
        static_cast<std::size_t>(std::ranges::count_if(broken, std::bind_front(&Timeline::isLatest, this)));
    if (late <= mostExceptions(latestRows_, strictness))
        return false;
    const double share = static_cast<double>(latestRows_) / static_cast<double>(stretches_.size());
    const double surprise = -static_cast<double>(late) * std::log(share) +
                            gainOf(share, broken.size() - late) - priceOfPicking(late, broken.size());
    return 2 * late > broken.size() && surprise > 2 * priceOfChance;
}

} // namespace fenceline
