#include "engine/measure/faults.h"

#include "engine/base/parallel.h"
#include "engine/measure/blocks.h"
#include "engine/measure/counting_sort.h"
#include "engine/model/law_text.h"

#include <fmt/format.h>

#include <utility>

namespace fenceline {
namespace {

constexpr std::size_t rowsAtOnce = 16'384;

using KeyedRow = std::pair<std::uint64_t, std::size_t>;

/// Hands over the rows of each key in turn.
void forEachKey(std::vector<KeyedRow> rows, const std::function<void(std::span<const KeyedRow>)>& visit) {
    // Codes go by first rows, so those of a true key are in order. A key has one in each half of its bits.
    for (const unsigned shift : {0U, 32U}) {
        if (std::ranges::is_sorted(rows))
            break;
        const auto codeOf = [shift](const KeyedRow& each) { return each.first >> shift & UINT32_MAX; };
        sortByCodes(rows, codeOf(std::ranges::max(rows, {}, codeOf)) + 1, codeOf);
    }
    for (auto first = rows.begin(), end = first; first != rows.end(); first = end) {
        end =
            std::find_if(first, rows.end(), [&](const KeyedRow& each) { return each.first != first->first; });
        visit({first, end});
    }
}

/// Those with no blank in the key, of these.
std::vector<KeyedRow> keyedRows(const RowTests& tests, const TablePart& part,
                                const std::function<bool(std::size_t row)>& isWanted) {
    std::vector<KeyedRow> rows;
    part.forEachRow(0, part.table->rows(), [&](std::size_t row) {
        if (const std::uint64_t key = tests.keyAt({row}); key != 0 && isWanted(row))
            rows.emplace_back(key, row);
    });
    return rows;
}

void addRepeats(const RowTests& tests, const TablePart& part, LawTally& found) {
    forEachKey(keyedRows(tests, part, [](std::size_t) { return true; }), [&](std::span<const KeyedRow> same) {
        found.applies += same.size();
        for (const auto& [key, row] : same.subspan(1))
            found.faults.push_back({row, same[0].second});
    });
}

/// A value that the entries do not list goes by the first row with its key.
void addConflicts(const Law& lookup, const RowTests& tests, const TablePart& part, LawTally& found) {
    std::vector<bool> isCounted(part.table->rows());
    for (std::size_t side = lookup.key.size(); side < lookup.key.size() + lookup.values().size(); ++side) {
        const Codes& values = tests.codesOf(side);
        const auto isUnlisted = [&](std::size_t row) {
            return values[row] != 0 && !tests.entryAt({row}, side);
        };
        forEachKey(keyedRows(tests, part, isUnlisted), [&](std::span<const KeyedRow> same) {
            for (const auto& [key, row] : same) {
                found.applies += !isCounted[row] && tests({row}) == Truth::Unknown ? 1 : 0;
                isCounted[row] = true;
                if (values[row] != values[same[0].second])
                    found.faults.push_back({row, same[0].second, side});
            }
        });
    }
}

std::string expectedText(const Expression& formula, double value, const CodedTable& table) {
    if (const Column& column = table[formula.left().column]; column.type == ColumnType::Date)
        return column.dateLabel(value);
    // One digit finer than the formula tells apart.
    const double slack = formula.tolerance * (formula.isRelative ? std::abs(value) / 100 : 1);
    return numberText(slack > 0 ? roundTo(value, decade(slack)) : roundToDigits(value, 12));
}

std::array<Truth, lanes> truthsIn(const Block& block, const IndexedRule& rule, const CodedTable& table) {
    std::array<Truth, lanes> truths{};
    for (const IndexedRule::Slice& slice : rule.slices) {
        Values values = valuesIn(block, slice.test);
        for (const std::size_t column : slice.columns)
            if (table[column].hasGaps())
                values = combined(values, block[column],
                                  [](double value, double cell) { return value + 0 * cell; });
        for (std::size_t lane = 0; lane < lanes; ++lane)
            if (!std::isnan(values.at(lane)))
                truths.at(lane) =
                    std::max(truths.at(lane), values.at(lane) == 0 ? Truth::False : Truth::True);
    }
    return truths;
}

LawTally tallyOver(const IndexedRule& rule, const TablePart& part) {
    const BlockReader reader(*part.table, rule.columns);
    const RowList rows = except(firstRows(part.table->rows()), part.withheld);
    std::vector<Truth> truths(rows.size() + lanes);
    parallelStretches(rows.size(), lanes, [&](std::size_t first, std::size_t end) {
        std::ranges::copy(truthsIn(reader(std::span(rows).subspan(first, end - first)), rule, *part.table),
                          &truths[first]);
    });
    LawTally all;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        all.applies += truths[place] == Truth::Unknown ? 0 : 1;
        if (truths[place] == Truth::False)
            all.faults.push_back({rows[place]});
    }
    return all;
}

Reason reasonIn(const IndexedRule& rule, const CodedTable& table, std::size_t row) {
    const auto first = std::ranges::find(rule.slices, Truth::False, [&](const IndexedRule::Slice& slice) {
        return truthOf(slice, table, {row});
    });
    return {.broken = expressionText(rule.phrase),
            .columns = first->columns,
            .indices = first->indices,
            .involved = first->columns};
}

} // namespace

RowList LawTally::rows() const {
    RowList all(faults.size());
    std::ranges::transform(faults, all.begin(), &Fault::row);
    return all;
}

const Fault* LawTally::find(std::size_t row) const {
    const auto found = std::ranges::lower_bound(faults, row, {}, &Fault::row);
    return found != faults.end() && found->row == row ? &*found : nullptr;
}

LawTally tally(const Law& law, const TablePart& part) {
    if (law.overArrays())
        return tallyOver(*law.overArrays(), part);
    const RowTests tests(law, *part.table);
    std::vector<LawTally> each(part.table->rows() / rowsAtOnce + 1);
    parallelStretches(law.type == Law::Type::Key ? 0 : part.table->rows(), rowsAtOnce,
                      [&](std::size_t first, std::size_t end) {
                          LawTally own;
                          std::array<Truth, batchSize> truths{};
                          std::size_t batch = SIZE_MAX;
                          part.forEachRow(first, end, [&](std::size_t row) {
                              if (std::exchange(batch, row / batchSize) != row / batchSize)
                                  truths = tests.from(batch * batchSize);
                              const Truth truth = truths[row % batchSize];
                              own.applies += truth == Truth::Unknown ? 0 : 1;
                              if (truth == Truth::False)
                                  own.faults.push_back({row});
                          });
                          each[first / rowsAtOnce] = std::move(own);
                      });
    LawTally all;
    for (const LawTally& some : each) {
        all.applies += some.applies;
        all.faults.insert(all.faults.end(), some.faults.begin(), some.faults.end());
    }
    if (law.type == Law::Type::Key)
        addRepeats(tests, part, all);
    else if (law.type == Law::Type::Lookup &&
             (all.applies < part.rows() || std::ranges::count(law.entries, "") > 0))
        addConflicts(law, tests, part, all);
    std::ranges::stable_sort(all.faults, {}, &Fault::row);
    const auto isSameRow = [](const Fault& one, const Fault& other) { return one.row == other.row; };
    all.faults.erase(std::unique(all.faults.begin(), all.faults.end(), isSameRow), all.faults.end());
    return all;
}

std::string Reason::text() const {
    if (!indices.empty())
        return fmt::format("{}, at {}", broken, indices);
    if (earlier)
        return fmt::format("{}, as row {} has the same key{}", broken, *earlier + 1,
                           expected.empty() ? "" : " with " + expected);
    return expected.empty() ? broken : fmt::format("{}, which gives {}", broken, expected);
}

Reason reasonFor(const Fault& fault, const Law& law, const RowTests& tests, const CodedTable& table) {
    if (law.overArrays())
        return reasonIn(*law.overArrays(), table, fault.row);
    Reason reason{.columns = columnsOf(law.key), .earlier = fault.earlier};
    Law broken{law.type, law.conditions, {}, law.key, law.value};
    if (law.type == Law::Type::Lookup) {
        std::size_t side = fault.earlier ? fault.side : law.key.size();
        while (!fault.earlier && tests.ofSide(side, {fault.row}) != Truth::False)
            ++side;
        const Codes& values = tests.codesOf(side);
        broken.value = law.values()[side - law.key.size()];
        reason.columns = columnsOf(broken.value);
        reason.expected = fault.earlier ? values.label(values[*fault.earlier])
                                        : law.entries[tests.entryAt({fault.row}, side).value()];
    }
    for (std::size_t index = 0; index < law.tests.size(); ++index) {
        const Expression& test = law.tests[index];
        if (tests.ofTest(index, {fault.row}) != Truth::False)
            continue;
        if (test.isFormula() && broken.tests.empty())
            reason.expected = expectedText(test, tests.expectedBy(index, {fault.row}), table);
        broken.tests.push_back(test);
        std::ranges::copy(test.isFormula() ? columnsOf(test.left()) : columnsOf(test),
                          std::back_inserter(reason.columns));
    }
    reason.broken = lawText(broken, table.names());
    reason.involved = reason.columns;
    std::ranges::copy(columnsOf(broken), std::back_inserter(reason.involved));
    return reason;
}

Law withEntries(Law lookup, const TablePart& part) {
    lookup.entries.clear();
    const RowTests tests(lookup, *part.table);
    const std::size_t width = lookup.key.size() + lookup.values().size();
    const auto hasValue = [&](std::size_t row) {
        std::size_t side = lookup.key.size();
        while (side < width && tests.codesOf(side)[row] == 0)
            ++side;
        return side < width;
    };
    std::vector<std::size_t> votes;
    forEachKey(keyedRows(tests, part, hasValue), [&](std::span<const KeyedRow> same) {
        for (std::size_t side = 0; side < width; ++side) {
            const Codes& codes = tests.codesOf(side);
            votes.resize(std::max(votes.size(), codes.size()));
            Codes::Code usual = 0;
            for (const auto& [key, row] : side < lookup.key.size() ? same.first(1) : same)
                usual = codes[row] != 0 && ++votes[codes[row]] > votes[usual] ? codes[row] : usual;
            for (const auto& [key, row] : same)
                votes[codes[row]] = 0;
            lookup.entries.push_back(usual == 0 ? "" : codes.label(usual));
        }
    });
    return lookup;
}

RowList misfitRows(const TablePart& part) {
    std::vector<RowList> lists;
    for (const std::size_t index : part.columns)
        if (const Column& column = (*part.table)[index]; isQuantity(column.type))
            lists.push_back(column.valueless);
    return except(unitedAll(lists), part.withheld);
}

} // namespace fenceline
