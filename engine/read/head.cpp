#include "engine/read/head.h"

#include "engine/data/column.h"
#include "engine/model/dates.h"
#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/read/cells.h"

#include <map>
#include <set>

namespace fenceline {
namespace {

constexpr std::size_t mostRecords = 100;

/// What instruments and programs write where they have no finite number: <LOD, >100, inf, **, #VALUE!.
bool standsForNumber(std::string_view cell) {
    if (cell.starts_with('<') || cell.starts_with('>'))
        return !cell.ends_with('>');
    cell.remove_prefix(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0);
    return cell.find_first_not_of("*.:") == std::string_view::npos || isAlike(cell, "inf") ||
           isAlike(cell, "infinity") || (cell.starts_with('#') && cell.ends_with('!'));
}

/// How likely a cell that is no number or date is to be one cell, and not several run together.
double wholeness(std::string_view cell) {
    if (cell.find('\t') != std::string_view::npos || cell.starts_with('"') || cell.ends_with(','))
        return 0.1;
    // In prose, a blank follows such a mark.
    for (std::size_t at = 0; (at = cell.find_first_of(",;|", at)) != std::string_view::npos; ++at)
        if (!cell.substr(at + 1).starts_with(' '))
            return 0.2;
    Record words;
    RecordScanner(cell, {' ', false}).next(words);
    const std::size_t numbers = std::ranges::count_if(
        words.fields, [](const Field& word) { return leadingNumber(word.raw).length > 0; });
    return words.fields.size() > 1 && 2 * numbers >= words.fields.size() ? 0.3 : 0.8;
}

} // namespace

FileHead::FileHead(std::string_view text, CsvDialect dialect) : text_(text), dialect_(dialect) {
    RecordScanner scanner(text, dialect);
    for (Record record;
         size() < mostRecords && (size() < 5 || record.offset < 200'000) && scanner.next(record);)
        records_.push_back(record);
    look();
}

FileHead::FileHead(const SheetCells& sheet) {
    for (Record record; size() < mostRecords && sheet.read(size() == 0 ? 0 : record.offset + 1, record);)
        records_.push_back(record);
    look();
}

void FileHead::look() {
    for (const Record& record : records_)
        std::ranges::transform(record.fields, std::back_inserter(looks_.emplace_back()), lookOf);
    findWidth();
    for (const std::vector<Look>& looks : looks_)
        tallies_.push_back({.isMostlyNumbers = std::ranges::count(looks, Look::Number) >=
                                               std::ranges::count(looks, Look::Word)});
    for (std::size_t column = 0; column < width_; ++column)
        tally(column);
}

FileHead::Look FileHead::lookOf(const Field& field) {
    if (!std::isnan(field.number))
        return Look::Number;
    if (isMissingMark(field.raw))
        return Look::Blank;
    if (parseDate(field.raw))
        return Look::Date;
    // "1," is far more often a number and a blank cell than a number with no decimals.
    const bool isNumber = (cellNumber(field.raw).isNumber() && !field.raw.ends_with(',')) ||
                          standsForNumber(field.raw) || !unitIn(field.raw).empty();
    return isNumber ? Look::Number : Look::Word;
}

FileHead::Look FileHead::lookAt(std::size_t record, std::size_t column) const {
    return column < looks_[record].size() ? looks_[record][column] : Look::Blank;
}

double FileHead::number(std::size_t record, std::size_t column) const {
    return column < records_[record].fields.size() ? records_[record].fields[column].number : NAN;
}

void FileHead::findWidth() {
    std::map<std::size_t, std::size_t> votes;
    for (std::size_t record = 0; record < size(); ++record)
        if (!records_[record].isComment(looks_[record].size()))
            votes[looks_[record].size()] += std::ranges::count(looks_[record], Look::Number) > 0 ? size() : 1;
    if (!votes.empty())
        width_ = std::ranges::max_element(votes, {}, [](const auto& vote) {
                     return std::pair(vote.second, vote.first);
                 })->first;
}

void FileHead::tally(std::size_t column) {
    std::array<std::size_t, 4> counts{};
    const auto count = [&](Look look) -> std::size_t& { return counts.at(static_cast<std::size_t>(look)); };
    // Words such as ND stand for numbers if they come again beside some.
    std::set<std::string_view> standIns;
    for (std::size_t record = size() / 2; record < size(); ++record) {
        ++count(lookAt(record, column));
        if (lookAt(record, column) == Look::Word && tallies_[record].isMostlyNumbers)
            standIns.insert(records_[record].fields[column].raw);
    }
    const Look usual = count(Look::Date) > count(Look::Number) ? Look::Date : Look::Number;
    if (count(usual) == 0 || count(usual) < count(Look::Word))
        return;
    valued_.push_back(column);
    for (std::size_t record = 0; record < size(); ++record) {
        const Look look = lookAt(record, column);
        if (look == usual ||
            (look == Look::Word && record > 0 && standIns.contains(records_[record].fields[column].raw)))
            ++tallies_[record].values;
        else if (look != Look::Blank)
            ++tallies_[record].words;
    }
}

double FileHead::tidiness() const {
    const auto merit = [](const Field& field, Look look) {
        if (field.quoted || look == Look::Blank || look == Look::Date || !std::isnan(field.number))
            return 1.0;
        if (look == Look::Word)
            return wholeness(field.raw);
        if (!unitIn(field.raw).empty())
            return 0.8;
        return std::ranges::count(field.raw, ' ') > 0 ? 0.5 : 1.0; // 100 200 is more often two numbers.
    };
    double sum = 0;
    double weights = 0;
    for (std::size_t record = 0; record < size(); ++record) {
        if (isComment(record))
            continue;
        const auto weight = static_cast<double>(record + 1); // Titles come first.
        weights += weight;
        const std::vector<Field>& fields = records_[record].fields;
        if (fields.size() + 1 < width_ || records_[record].filled() > width_)
            continue;
        std::vector<double> merits(width_, 0.5);
        for (std::size_t column = 0; column < std::min(width_, fields.size()); ++column)
            merits[column] = merit(fields[column], looks_[record][column]);
        const Extent extent = extentOf(merits);
        sum += weight * (extent.mean + extent.min) / 2;
    }
    return sum / std::max(weights, 1.0);
}

} // namespace fenceline
