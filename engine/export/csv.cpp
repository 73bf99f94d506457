#include "engine/export/csv.h"

#include "engine/base/parallel.h"
#include "engine/data/row_list.h"
#include "engine/model/text.h"
#include "engine/read/cells.h"

#include <numeric>
#include <utility>

namespace fenceline {
namespace {

std::string quotedField(const std::string& text) {
    return text.find_first_of(",;\"\t\r\n") == std::string::npos ? text : quotedName(text);
}

std::string cellField(const Column& column, std::size_t row) {
    return std::isnan(column.values[row]) ? csvField(column.cell(row)) : quotedField(column.cell(row));
}

/// Spreadsheets and databases take no heed of letter case in a name.
std::string freeName(const Table& table, const std::string& stem) {
    std::string name = stem;
    const auto isTaken = [&](const Column& column) { return isAlike(column.name, name); };
    for (int copy = 2; std::ranges::any_of(table.columns, isTaken); ++copy)
        name = stem + '_' + std::to_string(copy);
    return name;
}

} // namespace

std::string csvField(const std::string& text) {
    const bool mayRun =
        text.find_first_of("=+-@\t\r") == 0 && !isMissingMark(text) && !cellNumber(text).isNumber();
    return quotedField(mayRun ? '\'' + text : text);
}

std::string csvText(const Table& table, std::span<const std::size_t> rows,
                    const std::function<std::string(std::size_t)>& status) {
    constexpr std::size_t stretch = 8192;
    std::vector<std::string> parts(1 + (rows.size() + stretch - 1) / stretch);
    for (const Column& column : table.columns)
        parts[0] += csvField(column.name) + ',';
    parts[0].back() = status ? ',' : '\n';
    parts[0] += status ? freeName(table, "Row") + ',' + freeName(table, "Status") + '\n' : "";
    parallelStretches(rows.size(), stretch, [&](std::size_t first, std::size_t end) {
        std::string text;
        for (const std::size_t row : rows.subspan(first, end - first)) {
            for (const Column& column : table.columns)
                text.append(cellField(column, row)) += ',';
            if (status)
                text += std::to_string(row + 1) + ',' + csvField(status(row)) + ',';
            text.back() = '\n';
        }
        parts[1 + first / stretch] = std::move(text);
    });
    std::string whole;
    whole.reserve(std::transform_reduce(parts.begin(), parts.end(), 0UL, std::plus(), std::ranges::size));
    for (std::string& part : parts)
        whole += std::exchange(part, {});
    return whole;
}

std::string csvText(const Table& table) {
    return csvText(table, firstRows(table.rows()));
}

} // namespace fenceline
