#include "engine/base/error.h"
#include "engine/data/date_column.h"
#include "engine/data/limits.h"
#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/read/formats.h"
#include "engine/read/records.h"

#include <map>

namespace fenceline {
namespace {

/// The words of a line, which end at commas and blanks. A brace is a word, and % starts a comment.
std::vector<std::string> tokensOf(std::string_view line) {
    constexpr std::size_t mostWords = 1'000'000;
    std::vector<std::string> words;
    for (std::size_t at = 0;
         (at = line.find_first_not_of(", \t\r", at)) != std::string_view::npos && line[at] != '%';) {
        if (words.size() == mostWords)
            throw Error("A line has more than 1,000,000 values, which is the limit.");
        const char first = line[at];
        std::string& word = words.emplace_back();
        if (first == '\'' || first == '"') {
            for (++at; at < line.size() && line[at] != first; ++at)
                word += line[line[at] == '\\' && at + 1 < line.size() ? ++at : at];
            ++at;
        } else {
            word =
                line.substr(at, first == '{' || first == '}' ? 1 : line.find_first_of(", \t\r{}%", at) - at);
            at += word.size();
        }
    }
    return words;
}

/// The format is Java's, such as dd/MM/yyyy. Only the order of its parts is needed.
void readDates(Column& column, const std::string& format) {
    const std::size_t first = format.find_first_of("dMy");
    if (first == std::string::npos || (column.extent.count > 0 && format != "yyyyMMdd"))
        return;
    if (const DateColumn dates(column); dates.isLikely())
        dates.applyTo(column, static_cast<DateOrder>(std::string_view("dMy").find(format[first])));
}

class ArffBody {
public:
    std::vector<Column> columns;
    std::map<std::size_t, std::string> dateFormats; ///< By column.

    /// What a sparse row leaves out is 0, or the first of a list of labels.
    void declare(const std::vector<std::string>& words) {
        requireWithinLimits(0, columns.size() + 1);
        columns.push_back({words[1]});
        if (isAlike(words[2], "date") && words.size() > 3)
            dateFormats[columns.size() - 1] = words[3];
        const bool isNominal = words.size() > 3 && words[2] == "{";
        columns.back().type = isNominal ? ColumnType::Label : ColumnType::Number;
        omitted_.push_back(isNominal ? words[3] : "0");
    }

    /// What a row takes in memory, however little of it is written out.
    std::size_t leastRowBytes() const {
        std::size_t bytes = 0;
        for (const std::string& cell : omitted_)
            bytes += sizeof(double) + (parseNumber(cell) ? 1 : 20 + cell.size());
        return bytes;
    }

    void addRow(std::vector<std::string> words, std::size_t line) {
        if (words[0] == "{")
            words = spreadOut(words, line);
        else if (words.size() == columns.size() + 3 && words[columns.size()] == "{")
            words.resize(columns.size()); // The row's weight.
        if (words.size() != columns.size() || columns.empty())
            throw Error("Line {} has {}, but the header declares {}.", line, counted(words.size(), "value"),
                        counted(columns.size(), "attribute"));
        requireWithinLimits(columns[0].values.size() + 1, columns.size());
        for (std::size_t index = 0; index < words.size(); ++index)
            columns[index].append(words[index]);
    }

private:
    std::vector<std::string> spreadOut(const std::vector<std::string>& words, std::size_t line) const {
        std::vector<std::string> cells = omitted_;
        for (std::size_t at = 1; at + 1 < words.size() && words[at] != "}"; at += 2) {
            const double index = parseNumber(words[at]).value_or(-1);
            if (index < 0 || index >= static_cast<double>(cells.size()))
                throw Error("Line {} gives a value for attribute '{}', which is not declared.", line,
                            words[at]);
            cells[static_cast<std::size_t>(index)] = words[at + 1];
        }
        return cells;
    }

    std::vector<std::string> omitted_;
};

} // namespace

Table readArff(std::string_view text, const ReadOptions& options) {
    ArffBody body;
    bool isInData = false;
    for (std::size_t start = 0, line = 1; start < text.size(); ++line) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        std::vector<std::string> words = tokensOf(text.substr(start, end - start));
        if (!words.empty())
            requireUtf8(text, start, end);
        start = end + 1;
        if (line % 4096 == 0)
            options.progress(static_cast<double>(end) / static_cast<double>(text.size()));
        if (words.empty())
            continue;
        if (isInData)
            body.addRow(std::move(words), line);
        else if (isAlike(words[0], "@attribute") && words.size() > 2)
            body.declare(words);
        else if (isInData = isAlike(words[0], "@data"); isInData)
            requireInProportion(std::ranges::count(text.substr(end), '{') * body.leastRowBytes(),
                                text.size());
    }
    Table table = makeTable(std::move(body.columns));
    for (const auto& [index, format] : body.dateFormats)
        readDates(table.columns[index], format);
    return table;
}

} // namespace fenceline
