#include "engine/data/column.h"

#include "engine/data/table.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <set>

namespace fenceline {
namespace {

using namespace std::string_view_literals;

constexpr std::array blankMarks{""sv,      "?"sv,    "-"sv,    "--"sv,   "."sv,      "na"sv,
                                "n/a"sv,   "nan"sv,  "-nan"sv, "#n/a"sv, "null"sv,   "<na>"sv,
                                R"(\n)"sv, "n.a."sv, "–"sv,    "—"sv,    "#div/0!"sv};
/// Among labels these are labels: a house may have the fence "None".
constexpr std::array wordsForNothing{"none"sv, "nil"sv, "missing"sv, "nat"sv};

bool isAmong(std::string_view cell, std::span<const std::string_view> words) {
    return std::ranges::any_of(
        words, [cell](std::string_view word) { return cell.size() == word.size() && isAlike(cell, word); });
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

std::vector<bool> wholeColumns(std::span<const Extent> extents) {
    std::vector<bool> whole(extents.size());
    std::transform(extents.begin(), extents.end(), whole.begin(), std::mem_fn(&Extent::whole));
    return whole;
}

bool isMissingMark(std::string_view cell) {
    if (!cell.empty() && isDigit(cell.back()))
        return false;
    return isAmong(cell, blankMarks) || isAmong(cell, wordsForNothing);
}

std::vector<std::string_view> missingMarks(ColumnType type) {
    std::vector all(blankMarks.begin(), blankMarks.end());
    if (isQuantity(type))
        all.insert(all.end(), wordsForNothing.begin(), wordsForNothing.end());
    return all;
}

bool Column::isBlank(std::string_view text) const {
    const auto isLabel = [&] {
        return !isQuantity(type) &&
               (isAmong(text, wordsForNothing) || std::ranges::count(conventions.labelWords, text) > 0);
    };
    return (isMissingMark(text) && !isLabel()) ||
           std::ranges::any_of(conventions.blankWords, std::bind_front(isAlike, text)) ||
           std::ranges::count(missingCodes, text, &MissingCode::text) > 0;
}

void Column::append(std::string_view text) {
    const std::optional<double> value = parseNumber(text);
    spellings.resize(values.size());
    spellings.push_back(value ? Spelling::of(text, *value) : Spelling());
    if (!spellings.back().isKnown() && !text.empty())
        texts.add(values.size(), text);
    values.push_back(value.value_or(NAN));
}

void Column::measure() {
    extent = extentOf(values);
    valueless.clear();
    for (std::size_t index = 0; index < texts.size(); ++index)
        if (const auto [row, text] = texts[index]; std::isnan(values[row]) && !isBlank(text))
            valueless.push_back(row);
}

void Column::keepTexts(const std::function<bool(std::size_t)>& isAffected) {
    CellTexts kept;
    for (std::size_t row = 0, next = 0; row < values.size(); ++row) {
        if (next < texts.size() && texts[next].row == row)
            kept.add(row, texts[next++].text);
        else if (!std::isnan(values[row]) && isAffected(row))
            kept.add(row, cell(row));
    }
    texts = std::move(kept);
}

std::vector<double> Column::codeValues() const {
    std::set<double> distinct;
    for (const MissingCode& code : missingCodes)
        distinct.insert(code.value);
    return {distinct.begin(), distinct.end()};
}

std::string Column::repeatedName() const {
    const std::string written = oneLine(conventions.heading);
    return written == name ? "" : written;
}

std::string Column::cell(std::size_t row) const {
    if (const std::optional<std::string_view> text = texts.find(row))
        return std::string(*text);
    return std::isnan(values[row]) ? ""
                                   : (row < spellings.size() ? spellings[row] : Spelling()).text(values[row]);
}

std::string Column::label(std::size_t row) const {
    if (std::isnan(values[row]))
        return std::ranges::binary_search(valueless, row) ? cell(row) : "";
    return labelText(row) || (type == ColumnType::Date && texts.find(row)) ? cell(row)
                                                                           : numberText(values[row]);
}

std::string Column::dateLabel(double days) const {
    return isoText(
        days, {.hasDate = !conventions.isTimeAlone, .hasTime = conventions.isTimeAlone || !isWhole(days)});
}

} // namespace fenceline
