#include "engine/io/csv.h"

#include "engine/base/parallel.h"
#include "engine/data/row_list.h"
#include "engine/model/text.h"

#include <numeric>
#include <utility>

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
    constexpr std::size_t stretch = 8192;
    std::vector<std::string> parts(1 + (rows.size() + stretch - 1) / stretch);
    for (const Column& column : table.columns)
        parts[0] += textField(column.name) + ',';
    parts[0].back() = status ? ',' : '\n';
    parts[0] += status ? "Row,Status\n" : "";
    parallelStretches(rows.size(), stretch, [&](std::size_t first, std::size_t end) {
        std::string text;
        for (const std::size_t row : rows.subspan(first, end - first)) {
            for (const Column& column : table.columns)
                text.append(std::isnan(column.values[row]) ? textField(column.cell(row))
                                                           : column.cell(row)) += ',';
            if (status)
                text += std::to_string(row + 1) + ',' + textField(status(row)) + ',';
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
