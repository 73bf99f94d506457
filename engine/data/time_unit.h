#pragma once

#include "engine/data/column.h"

// Columns that tell when, though they were not read as dates.

namespace fenceline {

/// From the coarsest part of a date to the finest. A moment is a whole date or time, written as a number.
enum class TimeUnit : std::uint8_t { None, Moment, Year, Half, Quarter, Month, Week, Day, Hour, Minute };

/// Of a column of numbers, by its name and its values.
TimeUnit timeUnitOf(std::string_view name, const Extent& extent);

/// None unless it is of numbers.
inline TimeUnit timeUnitOf(const Column& column) {
    return column.type == ColumnType::Number ? timeUnitOf(column.name, column.extent) : TimeUnit::None;
}

/// It never comes round again.
inline bool runsOn(TimeUnit unit) {
    return unit == TimeUnit::Moment || unit == TimeUnit::Year;
}

/// The most that a part of a date can be: 12 for a month.
double lastOf(TimeUnit unit);

/// Whether a heading speaks of a time, a period or a batch.
bool namesTime(std::string_view heading);

/// The year in a label such as 2018-19, FY24-Q1 or 2025-W01.
std::optional<int> yearIn(std::string_view label);

} // namespace fenceline
