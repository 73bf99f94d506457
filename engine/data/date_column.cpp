#include "engine/data/date_column.h"

#include "engine/data/row_list.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/format.h>

#include <set>

namespace fenceline {
namespace {

/// 20240309 is a day, and 45360 a spreadsheet's count of days.
constexpr double leastPackedDate = 10000101;

double packedDate(double number) {
    if (!isWhole(number) || number < leastPackedDate || number >= 1e8)
        return NAN;
    const auto digits = static_cast<int>(number);
    return daysOf(digits / 10000, digits / 100 % 100, digits % 100);
}

bool isSame(double first, double second) {
    return first == second || (std::isnan(first) && std::isnan(second));
}

void noteWords(const WrittenDate& date, Conventions& conventions) {
    using Zones = Conventions::Zones;
    conventions.namesMonths = conventions.namesMonths || date.namesMonth;
    if (!date.zone.empty())
        conventions.zones =
            std::max(conventions.zones,
                     date.zone.find('/') == std::string_view::npos ? Zones::Abbreviations : Zones::Places);
}

} // namespace

DateColumn::DateColumn(const Column& column)
    : conventions_(column.conventions), filled_(column.extent.count + column.valueless.size()) {
    days_[0].assign(column.values.size(), NAN);
    if (column.hasMostlyValues())
        readNumbers(column);
    else
        readTexts(column);
}

void DateColumn::readTexts(const Column& column) {
    isDotted_ = true;
    // True dates have more months, and true durations more lengths.
    constexpr std::size_t mostStems = 5;
    std::set<std::string_view> stems;
    std::size_t times = 0;
    for (const std::size_t row : column.valueless) {
        const std::optional<WrittenDate> date = parseDate(column.texts.find(row).value_or(""));
        if (!date)
            continue;
        ++dates_;
        noteWords(*date, conventions_);
        if (days_[1].empty() && !date->isPlain())
            days_[1] = days_[2] = days_[0];
        for (std::size_t order = 0; order < (days_[1].empty() ? 1 : days_.size()); ++order)
            days_.at(order)[row] = date->days.at(order);
        isDotted_ = isDotted_ && (date->isDotted || date->days[0] == date->days[1]);
        if (stems.size() <= mostStems)
            stems.insert(date->codeStem);
        if (date->mayBeMinutes && note_.empty())
            note_ =
                fmt::format("Read '{}' as hours and minutes, such as its {}.", column.name, column.cell(row));
        times += date->hasDate ? 0 : 1;
        if (!date->zone.empty() && !date->offset && note_.empty())
            note_ = fmt::format("'{}' has the time zone {}, which is not known, so its times count as UTC.",
                                column.name, date->zone);
    }
    conventions_.isTimeAlone = 2 * times > dates_;
    areCodes_ = !stems.empty() && stems.size() <= mostStems && !stems.contains("");
    findOrders();
}

void DateColumn::readNumbers(const Column& column) {
    conventions_.hasNumberedDates = !conventions_.isTimeAlone;
    if (conventions_.isTimeAlone) {
        // That is how a spreadsheet holds a duration.
        std::ranges::transform(column.values, days_[0].begin(), [](double number) {
            return std::abs(number) < firstSerialPast9999 ? number : NAN;
        });
        dates_ = extentOf(days_[0]).count;
        return findOrders();
    }
    const bool isPacked = column.extent.max >= leastPackedDate;
    std::ranges::transform(column.values, days_[0].begin(), [isPacked](double number) {
        const double serial = number >= 1 && number < firstSerialPast9999 ? daysFromSerial(number) : NAN;
        return isPacked ? packedDate(number) : serial;
    });
    dates_ = extentOf(days_[0]).count;
    note_ = fmt::format("Read the numbers in '{}' as dates: {}.", column.name,
                        isPacked ? "year, month and day" : "a spreadsheet's days since 1900");
    findOrders();
}

void DateColumn::findOrders() {
    std::array<Extent, 3> extents;
    std::ranges::transform(days_, extents.begin(), extentOf);
    const std::size_t most = std::ranges::max(extents, {}, &Extent::count).count;
    for (std::size_t index = 0; index < days_.size() && most > 0; ++index) {
        const auto order = static_cast<DateOrder>(index);
        const auto yieldsTo = [&](DateOrder earlier) {
            // Nobody writes the month first with points. Days taken for years scatter over three decades.
            return std::ranges::equal(days(earlier), days(order), isSame) ||
                   (order == DateOrder::MonthFirst && isDotted_) ||
                   (order == DateOrder::YearFirst &&
                    extents[2].span() >= extents.at(static_cast<std::size_t>(earlier)).span());
        };
        if (extents.at(index).count == most && std::ranges::none_of(orders_, yieldsTo))
            orders_.push_back(order);
    }
}

const std::vector<double>& DateColumn::days(DateOrder order) const {
    return days_.at(days_[1].empty() ? 0 : static_cast<std::size_t>(order));
}

bool DateColumn::isLikely() const {
    return dates_ > 0 && 10 * dates_ >= 9 * filled_ && !areCodes_;
}

std::optional<DateOrder> DateColumn::proof() const {
    const bool matters = !isDotted_ && !days_[1].empty() && !std::ranges::equal(days_[0], days_[1], isSame);
    return orders_.size() == 1 && matters ? std::optional(orders_[0]) : std::nullopt;
}

bool DateColumn::allows(DateOrder order) const {
    return orders_.empty() ||
           mayBeSlips(extentOf(days(orders_[0])).count - extentOf(days(order)).count, dates_);
}

std::string DateColumn::question(const Column& column) const {
    const std::vector<double>& one = days(orders_.at(0));
    const std::size_t row = std::ranges::mismatch(one, days(orders_.at(1)), isSame).in1 - one.begin();
    const auto first = static_cast<std::size_t>(orders_[0]);
    const auto second = static_cast<std::size_t>(orders_[1]);
    return fmt::format(
        "The dates in '{}', such as {}, may have the {} or the {} first. Say which, with --dates {} "
        "or {}, or in the column's menu.",
        column.name, column.cell(row), firstPart(orders_[0]), firstPart(orders_[1]), dateOrderNames.at(first),
        dateOrderNames.at(second));
}

void DateColumn::applyTo(Column& column, DateOrder order) const {
    if (column.extent.count > 0)
        column.keepTexts([](std::size_t) { return true; });
    column.values = days(order);
    column.spellings = {};
    column.type = ColumnType::Date;
    column.note = note_;
    column.conventions = conventions_;
    const bool goesWithoutSaying = days_[1].empty() || (isDotted_ && order == DateOrder::DayFirst);
    column.conventions.dateOrder = goesWithoutSaying ? std::nullopt : std::optional(order);
    column.measure();
}

bool mayHoldDates(const Column& column) {
    const Extent& extent = column.extent;
    if (column.hasMostlyValues()) {
        // The years 1927 to 2099 as counts of days, or 1800 to 2199 with their digits run together.
        const bool isInRange =
            (extent.min >= 10000 && extent.max < 73051) || (extent.min >= 18000101 && extent.max < 22000101);
        return isInRange && std::ranges::count(wordsOf(column.name), "date") > 0;
    }
    const std::size_t stride = column.valueless.size() / 32 + 1;
    int lead = 0;
    for (std::size_t index = 0; index < column.valueless.size(); index += stride)
        lead += parseDate(column.valuelessText(index)) ? 1 : -1;
    return lead > 0;
}

void recoverConventions(Column& column) {
    Conventions& conventions = column.conventions;
    std::array<bool, 3> fits{true, true, true};
    bool matters = false;
    for (const std::size_t row : spreadRows(column.values.size(), 1000)) {
        const std::string cell = column.cell(row);
        if (std::isnan(column.values[row]))
            continue;
        const std::optional<WrittenDate> date = parseDate(cell);
        conventions.hasNumberedDates = !date;
        if (!date)
            return;
        noteWords(*date, conventions);
        conventions.isTimeAlone = !date->hasDate;
        matters = matters || !date->isPlain();
        for (std::size_t order = 0; order < fits.size(); ++order)
            fits.at(order) = fits.at(order) && date->days.at(order) == column.values[row];
    }
    if (const auto* order = std::ranges::find(fits, true); matters && order != fits.end())
        conventions.dateOrder = static_cast<DateOrder>(order - fits.begin());
}

std::string serialDateNote(const Column& column) {
    const Extent& extent = column.extent;
    const double first = daysFromSerial(extent.min);
    if (column.type != ColumnType::Number || !extent.whole || !(extent.span() > 0) || extent.span() > 3653 ||
        first < daysOf(2000, 1, 1) || daysFromSerial(extent.max) >= daysOf(2040, 1, 1))
        return "";
    return fmt::format("'{}' may hold a spreadsheet's dates, in which {} is {}. If so, say so with --type or "
                       "in the column's menu.",
                       column.name, extent.min, isoText(first, {.hasDate = true}));
}

bool dependsOnDateOrder(const Column& column) {
    for (std::size_t index = 0; index < std::min<std::size_t>(column.texts.size(), 100); ++index)
        if (const std::optional<WrittenDate> date = parseDate(column.texts[index].text);
            date && !date->isPlain())
            return true;
    return false;
}

std::string dateText(const Column& column, std::size_t row) {
    const double days = column.values[row];
    const std::string cell = column.cell(row);
    const std::optional<WrittenDate> date = parseDate(cell);
    return date ? isoText(days, *date) : column.dateLabel(days);
}

} // namespace fenceline
