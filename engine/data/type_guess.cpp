#include "engine/data/type_guess.h"

#include "engine/model/text.h"

#include <map>

namespace fenceline {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view digits = "0123456789";
/// Fewer rows may be distinct, or follow one another, by chance.
constexpr std::size_t tellingRows = 20;

enum class Hint : std::uint8_t { None, Weak, Strong };

Hint hintIn(const std::string& name) {
    static constexpr std::array strong{"id"sv,  "uid"sv, "uuid"sv,  "guid"sv,    "identifier"sv,
                                       "key"sv, "zip"sv, "fips"sv,  "sku"sv,     "isbn"sv,
                                       "ean"sv, "upc"sv, "phone"sv, "rownames"sv};
    static constexpr std::array weak{"number"sv, "no"sv, "nr"sv, "num"sv, "serial"sv, "ref"sv};
    const std::vector<std::string> words = wordsOf(name);
    // "Lines of code" and "cost per SKU" are amounts, and so is "ID mm", an inner diameter.
    if (words.empty() || std::ranges::count(words, "of") + std::ranges::count(words, "per") > 0)
        return Hint::None;
    if ((words.front() == "id" && words.back().size() > 2) || std::ranges::count(strong, words.back()) > 0 ||
        words.back().ends_with("code"))
        return Hint::Strong;
    return std::ranges::count(weak, words.back()) > 0 || words.back().ends_with("number") ||
                   name.ends_with('#') || name.ends_with("ID")
               ? Hint::Weak
               : Hint::None;
}

template <typename Value>
std::size_t distinctCount(std::vector<Value> values) {
    std::ranges::sort(values);
    return std::unique(values.begin(), values.end()) - values.begin();
}

/// The first cells tell enough.
constexpr std::size_t mostSampled = 20'000;

bool areDistinct(const Column& column) {
    std::vector<double> some;
    for (std::size_t row = 0; row < column.values.size() && some.size() < mostSampled; ++row)
        if (!std::isnan(column.values[row]))
            some.push_back(column.values[row]);
    return some.size() >= tellingRows && 50 * distinctCount(some) >= 49 * some.size();
}

/// Each number once, with few left out: in any order, or with more left out if they only rise.
bool isCounter(const Column& column) {
    const Extent& extent = column.extent;
    const double density = static_cast<double>(extent.count) / (extent.span() + 1);
    const bool areYears = extent.min > 1001 && extent.max <= 2200;
    return (extent.min <= 1 || extent.min >= 1000) && !areYears && density <= 1.05 &&
           density >= (std::ranges::is_sorted(column.values) ? 0.5 : 0.8) && areDistinct(column);
}

bool isIdentifierOfDigits(const Column& column, bool spare) {
    const Extent& extent = column.extent;
    if (!extent.whole || extent.min < 0)
        return hasTooManyDigits(column);
    const Hint hint = hintIn(column.name);
    const bool isLongAndEven = extent.min >= 10'000 && extent.max < 2 * extent.min;
    return hint == Hint::Strong || (hint == Hint::Weak && (isLongAndEven || areDistinct(column))) ||
           hasTooManyDigits(column) || paddedDigits(column) > 0 ||
           ((spare || extent.min > 1) && isCounter(column));
}

ColumnType typeOfWords(const Column& column) {
    std::vector<std::string_view> cells;
    for (std::size_t index = 0; index < std::min(column.valueless.size(), mostSampled); ++index)
        cells.push_back(column.valuelessText(index));
    // However often they repeat, new ones keep coming.
    if (!cells.empty() && std::ranges::all_of(cells, isYearSpan))
        return ColumnType::Identifier;
    const std::size_t distinct = distinctCount(cells);
    const std::size_t codes = std::ranges::count_if(cells, [](std::string_view cell) {
        return cell.find(' ') == std::string_view::npos &&
               cell.find_first_of(digits) != std::string_view::npos;
    });
    if (distinct <= std::max<std::size_t>(2, cells.size() / 2))
        return cells.empty() ? ColumnType::Text : ColumnType::Label;
    return hintIn(column.name) == Hint::Strong || 10 * codes >= 9 * cells.size() ? ColumnType::Identifier
                                                                                 : ColumnType::Text;
}

} // namespace

std::size_t paddedDigits(const Column& column) {
    for (std::size_t index = 0; index < column.texts.size() && column.extent.count > 0; ++index)
        if (const std::string_view text = column.texts[index].text;
            text.size() >= 3 && text[0] == '0' && text.find_first_not_of(digits) == std::string_view::npos) {
            const std::size_t least =
                std::ranges::find(column.values, column.extent.min) - column.values.begin();
            return column.extent.max < std::pow(10.0, text.size()) &&
                           (column.extent.min >= 10 || column.cell(least).size() == text.size())
                       ? text.size()
                       : 0;
        }
    return 0;
}

bool hasTooManyDigits(const Column& column) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < column.texts.size() && column.extent.magnitude() >= 1e15; ++index) {
        const std::string_view text = column.texts[index].text;
        count +=
            text.size() > exactDigits && text.find_first_not_of(digits, 1) == std::string_view::npos ? 1 : 0;
    }
    return count > 0 && 2 * count >= column.extent.count;
}

std::optional<std::array<std::string, 2>> twoSpellings(const Column& column) {
    constexpr std::size_t mostVersions = 64;
    std::map<double, std::size_t> firstRows;
    for (std::size_t row = 0;
         row < std::min(column.spellings.size(), mostSampled) && firstRows.size() <= mostVersions; ++row) {
        if (!column.spellings[row].isKnown() || isWhole(column.values[row]) || std::isnan(column.values[row]))
            continue;
        const std::size_t first = firstRows.emplace(column.values[row], row).first->second;
        if (column.spellings[first].decimals() != column.spellings[row].decimals())
            return std::array{column.cell(first), column.cell(row)};
    }
    return std::nullopt;
}

ColumnType guessType(const Column& column, bool spare) {
    if (!column.hasMostlyValues())
        return typeOfWords(column);
    static constexpr std::array versions{"version"sv, "ver"sv, "release"sv, "section"sv};
    // Beside words, or under such a name, 3.10 comes after 3.9.
    if (const std::vector<std::string> words = wordsOf(column.name);
        (10 * column.valueless.size() > column.extent.count ||
         std::ranges::find_first_of(words, versions) != words.end()) &&
        twoSpellings(column))
        return ColumnType::Label;
    return isIdentifierOfDigits(column, spare) ? ColumnType::Identifier : ColumnType::Number;
}

} // namespace fenceline
