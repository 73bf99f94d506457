#include "engine/io/numbers_as_names.h"

#include "engine/data/column.h"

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

} // namespace

Verdict judgeNumbers(const FileHead& head, std::size_t record) {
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
