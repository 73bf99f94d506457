#include "engine/data/records.h"

#include "engine/data/time_unit.h"
#include "engine/model/text.h"

namespace fenceline {
namespace {

bool isAmount(const Column& column) {
    const bool isFlag = column.extent.whole && column.extent.span() == 1;
    return column.type == ColumnType::Number && !isFlag && timeUnitOf(column) == TimeUnit::None;
}

std::vector<std::string> stemsOf(std::string_view name) {
    std::vector<std::string> words = wordsOf(name);
    for (std::string& word : words)
        std::erase_if(word, isDigit);
    // A single letter says something only if it is all of the name.
    std::erase_if(words, [many = words.size() > 1](const std::string& word) {
        return word.empty() || (many && word.size() < 3);
    });
    return words;
}

} // namespace

bool holdsRecords(const TablePart& part) {
    std::size_t amounts = 0;
    std::size_t others = 0;
    bool hasWords = false;
    for (const std::size_t index : part.columns) {
        const Column& column = (*part.table)[index];
        ++(isAmount(column) ? amounts : others);
        hasWords = hasWords || column.type != ColumnType::Number;
    }
    return hasWords && (others > 2 || 2 * others > amounts);
}

bool shareWord(std::string_view one, std::string_view other) {
    const std::vector<std::string> stems = stemsOf(one);
    return std::ranges::find_first_of(stems, stemsOf(other)) != stems.end();
}

bool areOfOneSize(double one, double other) {
    return one * other > 0 && std::abs(one) <= 2 * std::abs(other) && std::abs(other) <= 2 * std::abs(one);
}

} // namespace fenceline
