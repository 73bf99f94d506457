#include "engine/read/numbers_as_names.h"

#include "engine/data/column.h"
#include "engine/model/text.h"

#include <map>

namespace fenceline {
namespace {

std::vector<double> numbersIn(const FileHead& head, std::size_t record) {
    std::vector<double> numbers;
    for (const std::size_t column : head.valued())
        if (const double number = head.number(record, column); !std::isnan(number))
            numbers.push_back(number);
    return numbers;
}

/// The record's numbers, if they are whole and rise in equal steps.
std::vector<double> progression(const FileHead& head, std::size_t record) {
    std::vector<double> numbers = numbersIn(head, record);
    for (std::size_t place = 1; place < numbers.size(); ++place)
        if (!isWhole(numbers[place]) || numbers[1] <= numbers[0] ||
            numbers[place] - numbers[place - 1] != numbers[1] - numbers[0])
            return {};
    return numbers;
}

bool areYears(std::span<const double> numbers) {
    const Extent extent = extentOf(numbers);
    return extent.whole && extent.min >= 1800 && extent.max <= 2200 && extent.span() > 0 &&
           extent.span() <= 10 * static_cast<double>(numbers.size() - 1);
}

bool hasFraction(const Record& record) {
    return std::ranges::any_of(record.fields, [](const Field& field) {
        return field.raw.find_first_of(".,") != std::string_view::npos;
    });
}

/// Whether the first cell is a name above others of another sort: "sample" above S1 and S2, or above a few
/// labels that come again and again.
bool headsOtherWords(const FileHead& head, std::size_t record) {
    const auto firstOf = [&](std::size_t other) { return head.records()[other].fields[0].raw; };
    const auto hasDigit = [](std::string_view cell) { return std::ranges::any_of(cell, isDigit); };
    std::map<std::string_view, std::size_t> counts;
    for (std::size_t other = record + 1; other < head.size(); ++other)
        ++counts[firstOf(other)];
    const auto isOfOtherSort = [&](const auto& entry) { return entry.second > 2 || hasDigit(entry.first); };
    return !hasDigit(firstOf(record)) && std::ranges::all_of(counts, isOfOtherSort);
}

/// Whether each of its numbers is far from those below it, or whole where nearly none of them is.
bool isUnlikeRows(const FileHead& head, std::size_t record) {
    return std::ranges::all_of(head.valued(), [&](std::size_t column) {
        std::vector<double> below;
        for (std::size_t other = record + 1; other < head.size(); ++other)
            below.push_back(head.number(other, column));
        const Extent extent = extentOf(below);
        const double value = head.number(record, column);
        return !(value >= extent.min - extent.span() && value <= extent.max + extent.span()) ||
               (isWhole(value) &&
                5 * static_cast<std::size_t>(std::ranges::count_if(below, isWhole)) < extent.count);
    });
}

/// For a name and then numbers in order, such as the wavelengths in "sample,450,550,650".
std::optional<Verdict> judgeScale(const FileHead& head, std::size_t record) {
    const auto runsLike = [&](std::size_t other, auto isOutOfOrder) {
        const std::vector<double> numbers = numbersIn(head, other);
        return numbers.size() > 1 && std::ranges::adjacent_find(numbers, isOutOfOrder) == numbers.end();
    };
    const bool rises = runsLike(record, std::greater_equal());
    if (head.valued().empty() || head.valued().front() == 0 || head.size() - record <= 5 ||
        !(rises || runsLike(record, std::less_equal())))
        return std::nullopt;
    const auto hasSameStart = [&](const Record& other) {
        return other.fields[0].raw == head.records()[record].fields[0].raw;
    };
    if (std::ranges::count_if(head.records(), hasSameStart) > 1 &&
        !head.records()[record].fields[0].raw.empty())
        return std::nullopt;
    if (isUnlikeRows(head, record))
        return std::ranges::any_of(head.records()[record].fields[0].raw, isDigit) ? Verdict::InDoubt
                                                                                  : Verdict::AreNames;
    return headsOtherWords(head, record) && !areYears(numbersIn(head, record))
               ? std::optional(Verdict::InDoubt)
               : std::nullopt;
}

} // namespace

Verdict judgeNumbers(const FileHead& head, std::size_t record) {
    if (const std::optional<Verdict> verdict = judgeScale(head, record))
        return *verdict;
    const std::vector<double> numbers = progression(head, record);
    if (numbers.size() < 2 || record + 1 == head.size())
        return Verdict::AreValues;
    bool standsOut = numbers.size() > 2 && head.size() - record > 5;
    for (std::size_t other = record + 1; other < head.size(); ++other) {
        const std::vector<double> rival = progression(head, other);
        if (rival.size() == numbers.size() && rival[1] - rival[0] == numbers[1] - numbers[0] &&
            std::abs(rival[0] - numbers[0]) < 50)
            return Verdict::AreValues;
        standsOut = standsOut && hasFraction(head.records()[other]);
    }
    if (areYears(numbers))
        return blendsIn(head, record) ? Verdict::InDoubt : Verdict::AreNames;
    if (!standsOut)
        return Verdict::AreValues;
    return numbers[0] == 0 && numbers[1] == 1 ? Verdict::AreNames : Verdict::InDoubt;
}

bool blendsIn(const FileHead& head, std::size_t record) {
    for (const std::size_t column : head.valued()) {
        std::vector<double> below;
        for (std::size_t other = record + 1; other < head.size(); ++other)
            below.push_back(head.number(other, column));
        const Extent extent = extentOf(below);
        const double value = head.number(record, column);
        if (value < extent.min - extent.span() || value > extent.max + extent.span())
            return false;
    }
    return progression(head, record).size() < 3;
}

bool standsOutAsYears(const FileHead& head, std::size_t record) {
    for (std::size_t other = 0; other < head.size(); ++other)
        if (areYears(numbersIn(head, other)) != (other == record))
            return false;
    return true;
}

} // namespace fenceline
