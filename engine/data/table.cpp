#include "engine/data/table.h"

#include "engine/parallel.h"

#include <fmt/core.h>

#include <map>
#include <set>

namespace fenceline {
namespace {

void nameDistinctly(std::vector<Column>& columns) {
    std::set<std::string> given;
    for (const Column& column : columns)
        given.insert(column.name);
    std::map<std::string, std::size_t> uses;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        std::string& name = columns[index].name;
        if (!name.empty() && ++uses[name] == 1)
            continue;
        const std::string stem = name.empty() ? fmt::format("x{}", index) : name;
        std::size_t& copy = uses[stem];
        for (name = stem; !given.insert(name).second; name = fmt::format("{}_{}", stem, copy++))
            copy = std::max<std::size_t>(copy, 2);
    }
}

} // namespace

Extent extentOf(std::span<const double> values) {
    Extent extent;
    double sum = 0;
    for (const double value : values) {
        if (std::isnan(value))
            continue;
        extent.min = std::min(extent.min, value);
        extent.max = std::max(extent.max, value);
        extent.whole = extent.whole && value == std::trunc(value);
        sum += value;
        ++extent.count;
    }
    if (extent.count > 0)
        extent.mean = std::clamp(sum / static_cast<double>(extent.count), extent.min, extent.max);
    return extent;
}

Table makeTable(std::vector<Column> columns, std::vector<std::string> notes) {
    nameDistinctly(columns);
    parallelFor(columns.size(),
                [&](std::size_t index) { columns[index].extent = extentOf(columns[index].values); });
    return {std::move(columns), std::move(notes)};
}

} // namespace fenceline
