#include "engine/judge/arrays/values.h"

#include "engine/measure/exceptions.h"
#include "engine/model/misspelling.h"
#include "engine/model/text.h"

namespace fenceline {
namespace {

constexpr std::size_t mostLabels = 100;

/// The highest in each row, highest first.
std::vector<double> topsOf(const Array& array, const CodedTable& table, const RowList& rows, double sign) {
    std::vector<double> tops(rows.size(), -infinity);
    for (const std::size_t column : array.columns)
        for (std::size_t place = 0; place < rows.size(); ++place)
            tops[place] = std::fmax(tops[place], sign * table[column].values[rows[place]]);
    std::erase(tops, -infinity);
    std::ranges::sort(tops, std::greater());
    return tops;
}

/// A slip lies past a value that many rows end on, or farther out than the others span.
double endOf(const std::vector<double>& tops, double opposite) {
    double end = tops[0];
    for (std::size_t bad = 1; bad <= mostExceptions(tops.size(), Strictness::Solutions); ++bad) {
        const bool isWall = bad < mostExceptions(std::ranges::count(tops, tops[bad])) &&
                            2 * std::ranges::count(tops, tops[bad]) > std::ssize(tops);
        if (tops[bad] > opposite && (isWall || tops[bad - 1] - tops[bad] > tops[bad] - opposite))
            end = tops[bad];
    }
    return end;
}

} // namespace

Extent rangeOf(const Array& array, const CodedTable& table, const RowList& rows, const RowList& insisted) {
    const std::vector<double> highs = topsOf(array, table, rows, 1);
    const std::vector<double> lows = topsOf(array, table, rows, -1);
    if (highs.empty())
        return array.extent;
    const std::size_t inner = mostExceptions(highs.size(), Strictness::Solutions);
    Extent range{0 - endOf(lows, -highs[inner]), endOf(highs, -lows[inner])};
    for (const double high : topsOf(array, table, insisted, 1))
        range.max = std::max(range.max, high);
    for (const double low : topsOf(array, table, insisted, -1))
        range.min = std::min(range.min, 0 - low);
    return range;
}

std::vector<Expression> labelsOf(const Array& array, const CodedTable& table, const RowList& rows,
                                 const RowList& insisted) {
    std::map<std::string, std::size_t> counts;
    for (const std::size_t column : array.columns) {
        const Codes& codes = table.codes(column);
        std::vector<std::size_t> own(codes.size());
        for (const std::size_t row : rows)
            own[codes[row]] += std::ranges::binary_search(insisted, row) ? rows.size() : 1;
        for (Codes::Code code = 0; code < codes.size(); ++code)
            if (own[code] > 0)
                counts[code == 0 ? "" : codes.label(code)] += own[code];
        if (counts.size() > mostLabels)
            return {};
    }
    std::vector<Expression> labels;
    for (const auto& label : counts)
        if (label.second > std::max<std::size_t>(mostExceptions(rows.size(), Strictness::Solutions), 1) ||
            std::ranges::none_of(counts, [&](const auto& other) {
                return label.second < mostExceptions(other.second) && isMisspelling(label.first, other.first);
            }))
            labels.push_back(Expression::ofLabel(label.first));
    return labels;
}

} // namespace fenceline
