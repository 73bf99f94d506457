#include "engine/data/blank_words.h"

#include "engine/base/parallel.h"
#include "engine/model/text.h"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace fenceline {
namespace {

using namespace std::string_view_literals;

/// Codes such as LATAM. A longer one is a word.
constexpr std::size_t longestCode = 5;
constexpr std::array answers{"yes"sv, "no"sv, "true"sv, "false"sv};

/// Letters in the same case as the mark. Unless they are capitals, there are no more of them.
bool isCodeLike(std::string_view label, std::string_view mark) {
    return label.size() <= (isCapital(mark[1]) ? longestCode : mark.size()) &&
           isCapital(label[0]) == isCapital(mark[0]) && std::ranges::all_of(label, isLetter) &&
           std::ranges::all_of(label.substr(1),
                               [&](char each) { return isCapital(each) == isCapital(mark[1]); });
}

bool isAmongItsLike(const Column& column, std::string_view mark) {
    std::set<std::string_view> labels;
    for (std::size_t index = 0; index < column.valueless.size() && labels.size() < 1000; ++index)
        labels.insert(column.valuelessText(index));
    const auto alike = std::ranges::count_if(labels, [&](auto label) { return isCodeLike(label, mark); });
    // Beside M and F, or YES and NO, it says that there is no answer.
    const auto isAnswer = [&](std::string_view label) {
        return (label.size() == 1 && isCapital(mark[0]) == isCapital(mark[1])) ||
               std::ranges::any_of(answers, std::bind_front(isAlike, label));
    };
    return 2 * alike >= std::ssize(labels) && std::ranges::any_of(labels, [&](auto label) {
               return isCodeLike(label, mark) && !isAnswer(label);
           });
}

} // namespace

void addBlankWords(Table& table, std::span<const std::string> words) {
    std::vector<std::string> lower(words.size());
    std::ranges::transform(words, lower.begin(), inLowerCase);
    parallelFor(words.empty() ? 0 : table.columns.size(), [&](std::size_t index) {
        if (Column& column = table.columns[index];
            std::exchange(column.conventions.blankWords, lower) != lower)
            column.measure();
    });
}

std::vector<std::string> wordsReadAsBlanks(const Column& column) {
    std::set<std::string_view> words;
    for (std::size_t index = 0; index < column.texts.size() && column.missing() > 0; ++index)
        if (const auto [row, text] = column.texts[index]; isMissingMark(text) && !text.empty() &&
                                                          isLetter(text[0]) && !words.contains(text) &&
                                                          !std::ranges::binary_search(column.valueless, row))
            words.insert(text);
    return {words.begin(), words.end()};
}

void setLabelWords(Column& column, std::vector<std::string> words) {
    if (column.conventions.labelWords == words)
        return;
    column.conventions.labelWords = std::move(words);
    column.note.clear();
    column.measure();
}

void findLabelWords(Table& table, std::span<const std::string> given) {
    std::vector<std::vector<std::string>> blanks(table.columns.size());
    parallelFor(blanks.size(),
                [&](std::size_t index) { blanks[index] = wordsReadAsBlanks(table.columns[index]); });
    std::set<std::string> amongNumbers;
    for (std::size_t index = 0; index < blanks.size(); ++index)
        if (isQuantity(table.columns[index].type))
            amongNumbers.insert(blanks[index].begin(), blanks[index].end());
    parallelFor(blanks.size(), [&](std::size_t index) {
        Column& column = table.columns[index];
        if (isQuantity(column.type))
            return;
        std::vector<std::string> labels(given.begin(), given.end());
        std::string note = column.note;
        // All cells of an array have to agree, so only the user's word counts there.
        for (const std::string& word : column.element.empty() ? blanks[index] : std::vector<std::string>()) {
            if (!isAlike(word, "na") || std::ranges::count(column.conventions.blankWords, "na") > 0 ||
                std::ranges::count(given, word) > 0 || !isAmongItsLike(column, word))
                continue;
            const bool isBlank = amongNumbers.contains(word);
            labels.insert(labels.end(), isBlank ? 0 : 1, word);
            note = fmt::format(
                fmt::runtime(
                    isBlank ? "Read {0} as a blank in '{1}', as it is among the table's numbers. If it is a "
                              "label, say so with --not-missing {0} or in the column's menu."
                            : "Read {0} as a label in '{1}', since the others look like it. If it is a "
                              "blank, say so with --missing {0} or in the column's menu."),
                word, column.name);
        }
        setLabelWords(column, std::move(labels));
        column.note = note;
    });
}

} // namespace fenceline
