#include "engine/io/csv.h"

#include "engine/model/text.h"

#include <numeric>

namespace fenceline {
namespace {

std::string textField(std::string text) {
    if (text.find_first_of("=+-@") == 0)
        text.insert(0, 1, '\'');
    const bool isPlain = text.find_first_of(",;\"\t\r\n") == std::string::npos;
    return isPlain ? text : quotedName(text);
}

} // namespace

std::string csvText(const Table& table, std::span<const std::size_t> rows,
                    const std::function<std::string(std::size_t)>& status) {
    std::string text;
    const auto addLine = [&](const auto& fieldOf, const std::string& ending) {
        for (const Column& column : table.columns)
            text += fieldOf(column) + (&column == &table.columns.back() ? ending : ",");
    };
    addLine([](const Column& column) { return textField(column.name); }, status ? ",Row,Status\n" : "\n");
    for (const std::size_t row : rows)
        addLine(
            [row](const Column& column) {
                return std::isnan(column.values[row]) ? textField(column.cell(row)) : column.cell(row);
            },
            status ? ',' + std::to_string(row + 1) + ',' + textField(status(row)) + '\n' : "\n");
    return text;
}

std::string csvText(const Table& table) {
    std::vector<std::size_t> rows(table.rows());
    std::iota(rows.begin(), rows.end(), 0);
    return csvText(table, rows);
}

} // namespace fenceline
