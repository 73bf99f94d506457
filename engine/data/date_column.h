#pragma once

#include "engine/data/column.h"
#include "engine/model/dates.h"

namespace fenceline {

/// A column's cells as dates. The whole column settles the order of day, month and year.
class DateColumn {
public:
    explicit DateColumn(const Column& column);

    /// Whether nine in ten of the cells are dates, in one order or another, and not codes that look like
    /// them.
    bool isLikely() const;
    /// Those that fit best and give different days. Empty if no cell is a date.
    const std::vector<DateOrder>& orders() const { return orders_; }
    /// The one order that fits, if it says something of other columns.
    std::optional<DateOrder> proof() const;
    /// Whether no more cells speak against this order than slips would.
    bool allows(DateOrder order) const;
    /// Says which cell is in doubt, and how to settle it.
    std::string question(const Column& column) const;

    void applyTo(Column& column, DateOrder order) const;

private:
    void readTexts(const Column& column);
    void readNumbers(const Column& column);
    void findOrders();
    const std::vector<double>& days(DateOrder order) const;

    Conventions conventions_;
    std::array<std::vector<double>, 3> days_; ///< By DateOrder. Only the first, while all are the same.
    std::vector<DateOrder> orders_;
    std::size_t filled_ = 0;
    std::size_t dates_ = 0;
    bool isDotted_ = false;
    bool areCodes_ = false;
    std::string note_;
};

/// A quick look, to spare other columns the full reading. Numbers pass only under a name that says "date".
bool mayHoldDates(const Column& column);

/// Works out how a column of dates is written, from some of its cells and their values.
void recoverConventions(Column& column);

/// For numbers that are like a spreadsheet's recent dates, under a name that does not say so. Otherwise
/// empty.
std::string serialDateNote(const Column& column);

/// Whether its first dates could be read in more than one order, as 01/02/2024 can.
bool dependsOnDateOrder(const Column& column);

/// A cell that has a date, in ISO 8601 and in the time zone that it was written in.
std::string dateText(const Column& column, std::size_t row);

} // namespace fenceline
