#include "engine/read/summary_rows.h"

#include "engine/base/parallel.h"
#include "engine/data/reshape.h"
#include "engine/data/row_list.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/format.h>

#include <numeric>
#include <utility>

namespace fenceline {
namespace {

using namespace std::string_view_literals;

constexpr std::array totals{"total"sv, "totals"sv, "sum"sv, "subtotal"sv};

double toleranceOf(double value, bool isNamed) {
    return 1e-4 * std::abs(value) + (isNamed ? decimal(0.5, std::min(lastDigit(value), 0)) : 0);
}

class EndRow {
public:
    EndRow(const Table& table, std::size_t row) : columns_(table.columns), row_(row) {
        for (const Column& column : columns_) {
            const bool isNumber = !std::isnan(column.values[row]);
            const std::string_view text = isNumber ? "" : column.texts.find(row).value_or("");
            numbers_ += isNumber ? 1 : 0;
            if (!isMissingMark(text) && texts_++ == 0) {
                label_ = text;
                isAmongNumbers_ = column.hasMostlyValues();
            }
        }
        words_ = wordsOf(label_.substr(0, 200));
    }

    /// Text alone in its row: a sentence among numbers, or one that starts as notes do.
    bool isFootnote() const {
        const bool startsAsNote =
            label_.starts_with("* ") || (label_.find(':') != std::string_view::npos && !words_.empty() &&
                                         std::ranges::count(noteWords, words_[0]) > 0);
        return numbers_ == 0 && texts_ == 1 && columns_.size() > 1 &&
               (startsAsNote || (isAmongNumbers_ && words_.size() > 2));
    }

    bool namesStatistic() const {
        return says(totals) || says(averages) ||
               says(std::array{"min"sv, "max"sv, "minimum"sv, "maximum"sv, "median"sv, "count"sv, "std"sv,
                               "stdev"sv, "sd"sv, "deviation"sv});
    }

    /// Whether its numbers are the sums or the means of the rows above. A label that says so and no more
    /// may be trusted with half of them, since a total of shares is no sum.
    bool summarises() const {
        const bool isMean = says(averages);
        const bool isNamed = isMean || says(totals);
        if (numbers_ == 0 || numbers_ == columns_.size() || row_ < (isNamed ? 2 : 3))
            return false;
        std::size_t matches = 0;
        bool standsOut = false;
        for (const Column& column : columns_) {
            const double value = column.values[row_];
            // The sum of a column is known, so only the few rows at the end are added up.
            const Extent below = extentOf(std::span(column.values).subspan(row_));
            const auto count = static_cast<double>(column.extent.count - below.count);
            const double sum = column.extent.mean * static_cast<double>(column.extent.count) -
                               below.mean * static_cast<double>(below.count);
            const double expected = isMean ? sum / count : sum;
            if (std::isnan(value) || !(std::abs(value - expected) <= toleranceOf(value, isNamed)))
                continue;
            ++matches;
            const Extent above = extentOf(std::span(column.values).first(row_));
            standsOut = standsOut || (isNamed && value != 0) || value > above.max || value < above.min;
        }
        return standsOut &&
               (isNamed && words_.size() == (says(std::array{"grand"sv}) ? 2U : 1U) ? 2 * matches >= numbers_
                                                                                    : matches == numbers_);
    }

private:
    static constexpr std::array noteWords{"source"sv, "sources"sv, "note"sv, "notes"sv};
    static constexpr std::array averages{"average"sv, "averages"sv, "mean"sv, "avg"sv};

    bool says(std::span<const std::string_view> known) const {
        return std::ranges::find_first_of(words_, known) != words_.end();
    }

    const std::vector<Column>& columns_;
    std::size_t row_;
    std::size_t numbers_ = 0;
    std::size_t texts_ = 0;
    std::string_view label_;
    bool isAmongNumbers_ = false;
    std::vector<std::string> words_;
};

bool saysTotal(std::string_view text) {
    if (text.find("otal") == std::string_view::npos && text.find("OTAL") == std::string_view::npos)
        return false;
    const std::vector<std::string> words = wordsOf(text.substr(0, 200));
    return std::ranges::find_first_of(words, totals) != words.end();
}

RowList rowsThatSayTotal(const Table& table) {
    std::vector<RowList> lists(table.columns.size());
    parallelFor(lists.size(), [&](std::size_t column) {
        const CellTexts& texts = table.columns[column].texts;
        for (std::size_t index = 0; index < texts.size(); ++index)
            if (saysTotal(texts[index].text))
                lists[column].push_back(texts[index].row);
    });
    return unitedAll(lists);
}

/// Whether half of the row's numbers are the sums of the parts, or all of them if there is one part.
bool addsUp(const Table& table, std::size_t row, const RowList& parts) {
    std::size_t numbers = 0;
    std::size_t matches = 0;
    for (const Column& column : table.columns)
        if (const double value = column.values[row]; std::abs(value) > 0) {
            double sum = 0;
            for (const std::size_t part : parts)
                sum += std::isnan(column.values[part]) ? 0 : column.values[part];
            ++numbers;
            matches += std::abs(value - sum) <= toleranceOf(value, true) ? 1 : 0;
        }
    return matches > 0 && (parts.size() > 1 ? 2 : 1) * matches >= numbers;
}

/// Rows that say "total" and add up the rows since the last such row, or the subtotals just above. A label
/// such as "Total loss" does so now and then by chance, so most must.
RowList subtotalsOf(const Table& table) {
    const RowList named = rowsThatSayTotal(table);
    RowList subtotals;
    RowList lower;
    std::size_t telling = 0;
    for (std::size_t first = 0; const std::size_t row : named) {
        RowList parts(row - first);
        std::iota(parts.begin(), parts.end(), std::exchange(first, row + 1));
        const bool isHigher = parts.empty();
        if (isHigher)
            parts = std::exchange(lower, {});
        else
            lower.push_back(row);
        if (addsUp(table, row, parts)) {
            subtotals.push_back(row);
            telling += parts.size() > 1 ? 1 : 0;
        }
    }
    return telling > 1 && 3 * subtotals.size() > 2 * named.size() ? subtotals : RowList();
}

} // namespace

void dropSummaryRows(Table& table) {
    if (const RowList subtotals = subtotalsOf(table); !subtotals.empty()) {
        table = withoutRows(table, subtotals);
        table.notes.push_back(fmt::format("Passed over {}.", counted(subtotals.size(), "subtotal")));
    }
    constexpr std::size_t mostRows = 20;
    const std::size_t rows = table.rows();
    std::size_t end = rows;
    // A name such as Max is a statistic only below a row that is proven to be one.
    for (std::size_t row = rows; row-- > std::max(rows, mostRows + 1) - mostRows;) {
        const EndRow candidate(table, row);
        if (candidate.summarises() || (candidate.isFootnote() && end == row + 1))
            end = row;
        else if (!candidate.namesStatistic() && !candidate.isFootnote())
            break;
    }
    if (end == rows)
        return;
    for (Column& column : table.columns) {
        column.values.resize(end);
        column.spellings.resize(std::min(end, column.spellings.size()));
        column.texts.truncate(end);
        column.measure();
    }
    table.notes.push_back(
        fmt::format("Passed over {} of totals, averages or notes at the end.", counted(rows - end, "row")));
}

} // namespace fenceline
