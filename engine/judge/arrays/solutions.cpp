#include "engine/judge/arrays/solutions.h"

#include "engine/base/parallel.h"
#include "engine/data/grain.h"
#include "engine/judge/arrays/values.h"
#include "engine/measure/effort.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

constexpr std::size_t mostSolutions = 1024;
/// Of a larger array, fewer solutions tell as much.
constexpr std::size_t mostCellsRead = 1 << 18;
constexpr std::size_t mostValues = 12;

std::vector<Expression> numbersIn(const Extent& range) {
    std::vector<Expression> numbers;
    for (int step = 0; step <= range.span() && range.span() < mostValues; ++step)
        numbers.push_back(Expression::ofNumber(range.min + step));
    return numbers;
}

RowList columnsOf(std::span<const Cell> cells) {
    RowList columns(cells.size());
    std::ranges::transform(cells, columns.begin(), &Cell::column);
    std::ranges::sort(columns);
    return columns;
}

/// By their fingerprints, so that the order of the rows does not matter.
std::map<std::uint64_t, std::size_t> distinctRows(const RowList& rows, const BlockReader& reader,
                                                  const RowList& columns) {
    std::vector<std::uint64_t> prints(rows.size());
    parallelStretches(rows.size(), lanes, [&](std::size_t first, std::size_t end) {
        const Block block = reader(std::span(rows).subspan(first, end - first));
        for (std::size_t place = first; place < end; ++place) {
            const auto valueAt = [&](std::size_t column) { return block[column][place - first]; };
            if (std::ranges::any_of(
                    columns, [](double value) { return std::isnan(value); }, valueAt))
                continue;
            for (const std::size_t column : columns)
                prints[place] = mixed((prints[place] + 1) ^ bitsOf(valueAt(column)));
        }
    });
    std::map<std::uint64_t, std::size_t> distinct;
    for (std::size_t place = 0; place < rows.size(); ++place)
        distinct.emplace(prints[place], rows[place]);
    distinct.erase(0);
    return distinct;
}

} // namespace

Solutions::Solutions(const TablePart& part, const RowList& numbers, const RowList& insisted)
    : arrays(findArrays(part, numbers)), plain(cellsIn(part, numbers)), cells(plain),
      reader(*part.table, columnsOf(plain)) {
    const RowList columns = cellsOf(arrays);
    std::erase_if(plain, [&](const Cell& cell) {
        return std::ranges::binary_search(columns, cell.column) || (*part.table)[cell.column].hasGaps();
    });
    const std::size_t most = std::clamp(mostCellsRead / columns.size(), 4 * lanes, mostSolutions);
    const RowList examples = except(firstRows(part.table->rows()), part.withheld);
    RowList inOrder;
    for (Array& array : arrays) {
        array.extent = array.hasLabels ? Extent() : rangeOf(array, *part.table, examples, insisted);
        values.push_back(array.hasLabels ? labelsOf(array, *part.table, examples, insisted)
                                         : numbersIn(array.extent));
        inOrder.insert(inOrder.end(), array.columns.begin(), array.columns.end());
    }
    RowList rows = spreadRows(examples.size(), effort::rowsForSolution * most);
    std::ranges::transform(rows, rows.begin(), [&](std::size_t place) { return examples[place]; });
    const auto distinct = distinctRows(rows, reader, inOrder);
    count = std::min(distinct.size(), most);
    mostBad = mostExceptions(count, Strictness::Solutions);
    rows.clear();
    for (auto next = distinct.begin(); rows.size() < count; ++next)
        rows.push_back(next->second);
    mostBad = insisted.size() * (mostBad + 1) > count / threshold::insistedShare ? 0 : mostBad;
    for (const auto& [print, row] : distinctRows(insisted, reader, inOrder))
        rows.insert(rows.begin(), mostBad + 1, row);
    count = std::min(rows.size(), mostSolutions);
    blocks.resize((count + lanes - 1) / lanes);
    parallelStretches(count, lanes, [&](std::size_t first, std::size_t end) {
        blocks[first / lanes] = reader(std::span(rows).subspan(first, end - first));
    });
}

SharedRule Solutions::grounded(IndexedRule rule) const {
    ground(rule, cells);
    return std::make_shared<const IndexedRule>(std::move(rule));
}

std::size_t Solutions::breaking(const IndexedRule& rule, std::size_t most) const {
    std::size_t broken = 0;
    for (std::size_t first = 0; first < count && broken <= most; first += lanes) {
        const Values kept = keeps(blocks[first / lanes], rule);
        broken += std::ranges::count(std::span(kept).first(std::min(lanes, count - first)), 0);
    }
    return broken;
}

std::vector<double> Solutions::measure(const Expression& ground) const {
    std::vector<double> all(blocks.size() * lanes);
    for (std::size_t block = 0; block < blocks.size(); ++block)
        std::ranges::copy(valuesIn(blocks[block], ground), &all[block * lanes]);
    all.resize(count);
    return all;
}

} // namespace fenceline
