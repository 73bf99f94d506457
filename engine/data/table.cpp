#include "engine/data/table.h"

#include "engine/base/parallel.h"
#include "engine/model/number.h"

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
    double low = infinity;
    double high = -infinity;
    double sum = 0;
    std::size_t count = 0;
    for (const double value : values) {
        if (std::isnan(value))
            continue;
        low = std::min(low, value);
        high = std::max(high, value);
        sum += value;
        ++count;
    }
    return {low, high, count > 0 ? std::clamp(sum / static_cast<double>(count), low, high) : 0, count,
            std::ranges::all_of(values, [](double value) { return std::isnan(value) || isWhole(value); })};
}

std::vector<double> meansOf(std::span<const Extent> extents) {
    std::vector<double> means(extents.size());
    std::ranges::transform(extents, means.begin(), &Extent::mean);
    return means;
}

std::string Column::cell(std::size_t row) const {
    if (!std::isnan(values[row]))
        return numberText(values[row]);
    const auto found = std::ranges::lower_bound(texts, row, {}, &TextCell::row);
    return found != texts.end() && found->row == row ? found->text : "";
}

Table makeTable(std::vector<Column> columns, std::vector<std::string> notes) {
    // A name stays on one line, in every label and every export's comments.
    for (Column& column : columns)
        std::ranges::replace_if(
            column.name, [](unsigned char each) { return each < ' '; }, ' ');
    nameDistinctly(columns);
    parallelFor(columns.size(),
                [&](std::size_t index) { columns[index].extent = extentOf(columns[index].values); });
    return {std::move(columns), std::move(notes)};
}

Table asPointCloud(Table table) {
    for (const std::string_view axis : {"xX", "yY", "zZ"}) {
        const auto found = std::ranges::find_if(table.columns, [&](const Column& column) {
            return column.name.size() == 1 && axis.find(column.name[0]) != std::string_view::npos &&
                   column.isNumeric();
        });
        if (found != table.columns.end())
            table.preferred.push_back(found - table.columns.begin());
    }
    if (table.preferred.size() < 2)
        table.preferred.clear();
    std::ranges::sort(table.preferred);
    return table;
}

} // namespace fenceline
