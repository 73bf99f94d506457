#include "ui/document/state.h"

namespace fenceline::ui {

std::vector<std::size_t> Data::chosen() const {
    std::vector<std::size_t> all = columns;
    all.insert(all.end(), others.begin(), others.end());
    return all;
}

std::vector<std::size_t> Data::axesBeyondNumbers() const {
    const std::vector<std::size_t> dates = filledColumns(ColumnType::Date);
    return dates.empty() && columns.empty() ? std::vector{others.front()} : dates;
}

std::vector<std::size_t> Data::filledColumns(ColumnType type, std::vector<std::size_t> found) const {
    for (std::size_t index = 0; index < table->columns.size(); ++index) {
        const Column& column = table->columns[index];
        if (column.type != type || std::ranges::count(columns, index) > 0)
            continue;
        const auto isBlank = [&](std::size_t row) {
            return type == ColumnType::Date ? std::isnan(column.values[row]) : column.label(row).empty();
        };
        std::size_t row = 0;
        while (row < points.rows() && isBlank(points.tableRow(row)))
            ++row;
        if (row < points.rows())
            found.push_back(index);
    }
    return found;
}

} // namespace fenceline::ui
