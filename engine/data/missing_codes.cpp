#include "engine/data/missing_codes.h"

#include "engine/model/number.h"

#include <fmt/ranges.h>

#include <utility>

namespace fenceline {
namespace {

bool isNines(double value) {
    return std::abs(value) >= 99 && std::isfinite(value) &&
           std::to_string(std::abs(shortestDecimal(value).digits)).find_first_not_of('9') ==
               std::string::npos &&
           lastDigit(value) <= 0;
}

bool endsInNine(double value) {
    return shortestDecimal(value).digits % 10 == 9;
}

bool isFar(double code, const Extent& rest) {
    if (code < 0) // The only negative number in a column is out of place at any distance.
        return rest.min - code > rest.span() || (rest.min >= 0 && (code <= -999 || 10 * -code > rest.span()));
    const bool arePrices = endsInNine(rest.min) && endsInNine(rest.max);
    return code - rest.max > 3 * rest.span() && rest.span() > 0 && !arePrices;
}

} // namespace

std::vector<double> findMissingCodes(const Column& column) {
    if (!isNines(column.extent.min) && !isNines(column.extent.max))
        return {};
    // Where 999 is merely the top of a scale, the first rows show it.
    std::vector<double> others(column.values.begin(),
                               column.values.begin() +
                                   std::min<std::ptrdiff_t>(std::ssize(column.values), 1000));
    std::erase_if(others, isNines);
    if (const Extent start = extentOf(others);
        start.span() > 0 && !isFar(column.extent.min, start) && !isFar(column.extent.max, start))
        return {};
    // One code must not hide another, so all at the ends come off before any is judged.
    others = column.values;
    std::vector<double> codes;
    Extent rest = column.extent;
    while (isNines(rest.min) || isNines(rest.max)) {
        const double end = isNines(rest.min) ? rest.min : rest.max;
        if (std::erase(others, end) > 1)
            codes.push_back(end);
        rest = extentOf(others);
    }
    std::erase_if(codes, [&](double code) { return rest.count == 0 || !isFar(code, rest); });
    return codes;
}

void setMissingCodes(Column& column, std::span<const double> codes) {
    if (codes.empty() && column.missingCodes.empty())
        return;
    const std::vector<MissingCode> earlier = std::exchange(column.missingCodes, {});
    const auto isCoded = [&](std::size_t row) { return std::ranges::count(codes, column.values[row]) > 0; };
    column.keepTexts(isCoded);
    for (std::size_t index = 0; index < column.texts.size(); ++index) {
        const auto [row, text] = column.texts[index];
        if (const auto code = std::ranges::find(earlier, text, &MissingCode::text); code != earlier.end())
            column.values[row] = code->value;
        if (!isCoded(row))
            continue;
        if (std::ranges::count(column.missingCodes, text, &MissingCode::text) == 0)
            column.missingCodes.push_back({column.values[row], std::string(text)});
        column.values[row] = NAN;
    }
    column.measure();
}

std::string codesText(std::span<const double> codes) {
    return fmt::format("{}", fmt::join(codes, " or "));
}

std::string missingCodeNote(const Column& column) {
    if (column.missingCodes.empty())
        return "";
    std::size_t rows = 0;
    for (std::size_t index = 0; index < column.texts.size(); ++index)
        rows += std::ranges::count(column.missingCodes, column.texts[index].text, &MissingCode::text);
    return fmt::format("Read {} as a blank in {} of '{}'.", codesText(column.codeValues()),
                       counted(rows, "row"), column.name);
}

} // namespace fenceline
