#include "engine/families/arrays/lists.h"

#include "engine/measure/price.h"

#include <fmt/args.h>
#include <fmt/ranges.h>

namespace fenceline {
namespace {

constexpr std::size_t mostWrittenOut = 2;

std::string withParts(std::string_view pattern, std::span<const std::string> parts) {
    fmt::dynamic_format_arg_store<fmt::format_context> arguments;
    for (const std::string& part : parts)
        arguments.push_back(part);
    return fmt::vformat(pattern, arguments);
}

Template writtenOut(const List& list) {
    Template form;
    for (const Entry& entry : list.entries) {
        std::vector<std::string> parts;
        for (const std::size_t place : entry.places)
            parts.push_back(cellText(list.array.cellAt(place)));
        for (const double number : entry.numbers)
            parts.push_back(number < 0 ? '(' + numberText(number) + ')' : numberText(number));
        form.body += fmt::format("{}({})", form.body.empty() ? "" : " and ", withParts(list.pattern, parts));
    }
    return form;
}

/// Adds a table with a row for each of so many entries, and returns the text of each of its columns.
std::vector<std::string> declare(std::string_view name, const std::vector<double>& values, std::size_t rows,
                                 Template& form) {
    const std::size_t width = values.size() / rows;
    std::vector<std::string> columns;
    for (std::size_t column = 1; column <= width; ++column)
        columns.push_back(width == 1 ? fmt::format("{}[n]", name) : fmt::format("{}[n,{}]", name, column));
    if (width > 0)
        form.parameters =
            listed(form.parameters,
                   fmt::format("{} = {}", name,
                               parameterText({width == 1 ? RowList{rows} : RowList{rows, width}, values})));
    return columns;
}

Template tabulated(const List& list) {
    const auto& [array, pattern, numberName, entries, lengths] = list;
    const std::size_t axes = array.shape.size();
    std::vector<double> places;
    std::vector<double> numbers;
    for (const Entry& entry : entries) {
        for (const std::size_t place : entry.places)
            std::ranges::copy(array.cellAt(place).indices, std::back_inserter(places));
        std::ranges::copy(entry.numbers, std::back_inserter(numbers));
    }
    const bool isEveryPair =
        axes == 1 && !lengths.empty() && 2 * entries.size() == array.shape[0] * (array.shape[0] - 1);
    Template form{isEveryPair
                      ? fmt::format("{}, h in i + 1..{}", overCells(shortened(array, 0)).outer, array.last(0))
                      : fmt::format("n in 1..{}", entries.size())};
    std::vector<std::string> indices =
        isEveryPair ? std::vector<std::string>{"i", "h"}
                    : declare(entries[0].places.size() == 1 ? "cell" : "pair", places, entries.size(), form);
    std::vector<std::string> parts;
    const auto addElements = [&](const std::string& name) {
        for (std::size_t first = 0; first < indices.size(); first += axes)
            parts.push_back(
                fmt::format("{}[{}]", name, fmt::join(std::span(indices).subspan(first, axes), ",")));
    };
    addElements(inQuotes(array.name));
    if (lengths.empty()) {
        std::ranges::move(declare(numberName, numbers, entries.size(), form), std::back_inserter(parts));
    } else {
        for (std::size_t place = 0; place < indices.size(); ++place)
            indices[place] = shifted(indices[place], 1 - array.firsts[place % axes]);
        addElements("length");
        form.parameters = listed(form.parameters, "length = " + parameterText({array.shape, lengths}));
    }
    form.body = withParts(pattern, parts);
    return form;
}

} // namespace

std::vector<Entry> payingEntries(std::vector<Entry> entries, double candidates) {
    std::ranges::stable_sort(entries, std::greater(), &Entry::gain);
    std::size_t best = 0;
    double bestProfit = 0;
    double gains = 2 * std::log(chance);
    for (std::size_t count = 1; count <= entries.size() && entries[count - 1].gain > 1; ++count) {
        gains += entries[count - 1].gain - 1;
        if (const double profit = gains - priceOfPicking(count, static_cast<std::size_t>(candidates));
            profit > bestProfit)
            std::tie(best, bestProfit) = std::pair(count, profit);
    }
    entries.resize(best);
    std::ranges::stable_sort(entries, {}, &Entry::places);
    return entries;
}

double gainOfEntry(std::size_t exceptions, std::size_t refused, const Solutions& solutions,
                   std::size_t others) {
    // Each entry of a long list could otherwise have exceptions of its own.
    if (exceptions > solutions.mostBad / 4)
        return -infinity;
    // How unlikely it is by chance that all who break it are among the others. Those are steps of a few
    // walks, so two count as one.
    return priceOfPicking(refused / 2, others / 2 + solutions.count) -
           priceOfPicking(refused / 2, others / 2) - 2 * priceOfPicking(exceptions, solutions.count);
}

Claim listedClaim(const Template& form, const Solutions& solutions) {
    return {.form = form,
            .tier = Tier::Listed,
            .price = -2 * std::log(chance),
            .rule = solutions.rule(form.text(form.body))};
}

std::optional<Claim> List::claim(const std::string& words, const Solutions& solutions) const {
    if (entries.empty())
        return std::nullopt;
    Template form = entries.size() <= mostWrittenOut ? writtenOut(*this) : tabulated(*this);
    form.words = words;
    return listedClaim(form, solutions);
}

} // namespace fenceline
