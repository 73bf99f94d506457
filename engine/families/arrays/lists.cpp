#include "engine/families/arrays/lists.h"

#include "engine/measure/price.h"
#include "engine/measure/thresholds.h"
#include "engine/model/rewrite.h"

namespace fenceline {
namespace {

constexpr std::size_t mostWrittenOut = 2;

Template writtenOut(const List& list) {
    Expressions tests;
    for (const Entry& entry : list.entries) {
        Expressions parts;
        for (const std::size_t place : entry.places)
            parts.push_back(cellAt(list.array, place));
        std::ranges::transform(entry.numbers, std::back_inserter(parts), Expression::ofNumber);
        tests.push_back(substituted(list.pattern, parts));
    }
    return {.body = Expression::of(Operation::And, std::move(tests))};
}

/// Adds a table with a row for each of so many entries, and returns each of its columns.
Expressions declare(const std::string& name, const std::vector<double>& values, std::size_t rows,
                    Template& form) {
    const std::size_t width = values.size() / rows;
    Expressions columns;
    for (std::size_t column = 1; column <= width; ++column)
        columns.push_back(parameterAt(name, width == 1 ? Expressions{indexNamed('n')}
                                                       : Expressions{indexNamed('n'), Operand(column)}));
    if (width > 0)
        form.parameters[name] = {width == 1 ? RowList{rows} : RowList{rows, width}, values};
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
    Template form{isEveryPair ? Expressions{rangeOn(shortened(array, 0), 0, indexOn(0)),
                                            range(indexNamed('h'), indexOn(0) + 1, array.last(0))}
                              : Expressions{range(indexNamed('n'), 1, entries.size())}};
    Expressions indices =
        isEveryPair ? Expressions{indexOn(0), indexNamed('h')}
                    : declare(entries[0].places.size() == 1 ? "cell" : "pair", places, entries.size(), form);
    Expressions cells;
    Expressions ownLengths;
    for (auto first = indices.begin(); first != indices.end(); first += std::ssize(array.shape)) {
        Expressions own(first, first + std::ssize(array.shape));
        cells.push_back(cellOf(array, own));
        for (std::size_t axis = 0; axis < axes; ++axis)
            own[axis] = shifted(own[axis], 1 - array.firsts[axis]);
        ownLengths.push_back(parameterAt("length", own));
    }
    if (!lengths.empty())
        form.parameters["length"] = {array.shape, lengths};
    form.body = substituted(
        pattern,
        chained(cells, lengths.empty() ? declare(numberName, numbers, entries.size(), form) : ownLengths));
    return form;
}

} // namespace

std::vector<Entry> payingEntries(std::vector<Entry> entries, double candidates) {
    std::ranges::stable_sort(entries, std::greater(), &Entry::gain);
    std::size_t best = 0;
    double bestProfit = 0;
    double gains = -2 * priceOfChance;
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
    if (exceptions > solutions.mostBad / threshold::exceptionsOfList)
        return -infinity;
    // How unlikely it is by chance that all who break it are among the others. Those are steps of a few
    // walks, so two count as one.
    return priceOfPicking(refused / 2, others / 2 + solutions.count) -
           priceOfPicking(refused / 2, others / 2) - 2 * priceOfPicking(exceptions, solutions.count);
}

ArrayCandidate listedCandidate(const Template& form, const Solutions& solutions) {
    return {.form = form,
            .tier = Tier::Listed,
            .price = 2 * priceOfChance,
            .rule = solutions.grounded(form.rule(form.body))};
}

std::optional<ArrayCandidate> List::candidate(const std::string& words, const Solutions& solutions) const {
    if (entries.empty())
        return std::nullopt;
    Template form = entries.size() <= mostWrittenOut ? writtenOut(*this) : tabulated(*this);
    form.words = words;
    return listedCandidate(form, solutions);
}

} // namespace fenceline
