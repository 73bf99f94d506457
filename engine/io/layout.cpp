#include "engine/io/layout.h"

#include "engine/base/error.h"
#include "engine/io/cells.h"
#include "engine/io/records.h"
#include "engine/model/number.h"

#include <algorithm>
#include <map>
#include <span>

namespace fenceline {
namespace {

using Records = std::span<const Record>;

std::vector<Record> firstRecords(std::string_view text, char separator) {
    std::vector<Record> records;
    RecordScanner scanner(text, separator);
    for (Record record; records.size() < 100 && scanner.next(record);) {
        records.push_back(record);
        if (record.offset > 200'000 && records.size() > 4)
            break;
    }
    return records;
}

/// "1," is far more often a number and a blank cell than a number with no decimals.
bool holdsNumber(const Field& field) {
    return isNumber(field.raw) && !field.raw.ends_with(',');
}

/// The usual number of fields, among the records that hold numbers if there are any.
std::size_t usualWidth(Records records) {
    std::map<std::size_t, std::size_t> votes;
    for (const Record& record : records)
        if (record.commentMark() == 0)
            votes[record.fields.size()] +=
                std::ranges::any_of(record.fields, holdsNumber) ? records.size() : 1;
    return votes.empty() ? 1 : std::max_element(votes.rbegin(), votes.rend(), [](auto a, auto b) {
                                   return a.second < b.second;
                               })->first;
}

/// The right separator is the one under which most of the text reads as numbers.
char findSeparator(std::string_view text) {
    char best = ',';
    std::pair<std::size_t, std::size_t> bestScore;
    for (const NamedCharacter& candidate : separators) {
        const char separator = candidate.character;
        const std::vector<Record> records = firstRecords(text, separator);
        const std::size_t width = usualWidth(records);
        std::size_t numberBytes = 0;
        for (const Record& record : records)
            for (const Field& field : record.fields)
                numberBytes += holdsNumber(field) && record.commentMark() == 0 ? field.raw.size() + 1 : 0;
        const auto regular =
            std::ranges::count(records, width, [](const Record& each) { return each.fields.size(); });
        // Blanks also occur inside text, so they must split nearly every line alike.
        if (separator == ' ' && bestScore.second > 1 && 10 * regular < 8 * std::ssize(records))
            continue;
        const std::pair score{width > 1 ? numberBytes + numberBytes / 8 : numberBytes, width};
        if (score > bestScore && (separator != ' ' || numberBytes > 0)) {
            best = separator;
            bestScore = score;
        }
    }
    return best;
}

std::optional<char> findDecimalMark(Records body, bool onlyQuoted) {
    int pointsAhead = 0;
    for (const Record& record : body)
        for (const Field& field : record.fields)
            if (field.quoted || !onlyQuoted)
                pointsAhead += static_cast<int>(cellNumber(field.raw, '.').has_value()) -
                               static_cast<int>(cellNumber(field.raw, ',').has_value());
    return pointsAhead == 0 ? std::nullopt : std::optional(pointsAhead > 0 ? '.' : ',');
}

/// Tells rows of data from what stands above them, by the columns that mostly hold numbers.
class RowJudge {
public:
    explicit RowJudge(Records records) : width_(usualWidth(records)) {
        const Records later = records.subspan(records.size() / 2);
        for (std::size_t column = 0; column < width_; ++column) {
            int lead = 0;
            for (const Record& record : later)
                if (column < record.fields.size() && !isMissingMark(record.fields[column].raw))
                    lead += holdsNumber(record.fields[column]) ? 1 : -1;
            if (lead > 0)
                numeric_.push_back(column);
        }
    }

    std::size_t width() const { return width_; }
    std::size_t numbers(const Record& record) const { return count(record, isNumber); }
    std::size_t words(const Record& record) const {
        return count(record, [](std::string_view cell) { return !isNumber(cell) && !isMissingMark(cell); });
    }
    bool isSurelyData(const Record& record) const {
        return record.commentMark() == 0 && words(record) == 0 && 2 * numbers(record) > numeric_.size();
    }

    /// Headers such as "country,2019,2020", or the "0,1,2" that programs write above unnamed columns.
    bool isNumberedHeader(Records records) const {
        const auto cell = [&](const Record& record, std::size_t place) {
            return parseNumber(numeric_[place] < record.fields.size() ? record.fields[numeric_[place]].raw
                                                                      : "");
        };
        if (numeric_.size() < 2 || records.size() < 6)
            return false;
        const double first = cell(records[0], 0).value_or(-1);
        const bool years = first >= 1800 && first <= 2200;
        for (std::size_t place = 0; place < numeric_.size(); ++place) {
            const double name = first + static_cast<double>(place);
            const auto isLikeName = [&](const Record& record) {
                const double value = cell(record, place).value_or(0.5);
                return years ? std::abs(value - name) < 50
                             : std::ranges::all_of(record.fields, [](const Field& each) {
                                   return each.raw.find('.') == std::string_view::npos;
                               });
            };
            if (!isWhole(first) || cell(records[0], place) != name ||
                std::ranges::any_of(records.subspan(1), isLikeName))
                return false;
        }
        return years || (first == 0 && numeric_.size() > 2);
    }

private:
    std::size_t count(const Record& record, bool (*test)(std::string_view)) const {
        return std::ranges::count_if(numeric_, [&](std::size_t column) {
            return column < record.fields.size() && test(record.fields[column].raw);
        });
    }

    std::size_t width_;
    std::vector<std::size_t> numeric_;
};

/// A header may be written as a comment: "# x y z".
std::vector<std::string> namesIn(const Record& record, char separator) {
    std::vector<std::string> names;
    for (const Field& field : record.fields)
        names.push_back(field.text());
    if (const std::size_t mark = record.commentMark(); mark > 0) {
        const std::size_t start = names[0].find_first_not_of(' ', mark);
        if (start != std::string::npos)
            names[0].erase(0, start);
        else if (separator == ' ' && names.size() > 1)
            names.erase(names.begin());
    }
    return names;
}

/// The fullest line of words above the data. Of equals it takes the first, as a line of units may follow.
const Record* findHeader(Records above, const RowJudge& judge, std::string_view text, char separator) {
    const Record* best = nullptr;
    std::tuple<bool, std::ptrdiff_t> bestScore;
    for (const Record& record : above) {
        const std::vector<std::string> names = namesIn(record, separator);
        const std::ptrdiff_t named = std::ssize(names) - std::ranges::count(names, "");
        const bool fits =
            names.size() >= judge.width() - 1 && named <= static_cast<std::ptrdiff_t>(judge.width());
        if (judge.words(record) == 0 || !fits || names.size() < std::min<std::size_t>(2, judge.width()) ||
            (named == 1 && judge.width() > 2))
            continue;
        const std::tuple score{record.commentMark() == 0 || separator != ' ', named};
        const bool followsBest = best != nullptr && best->commentMark() == 0 &&
                                 lineAt(text, record.offset) == lineAt(text, best->offset) + 1;
        if (!best || score > bestScore || (score == bestScore && !followsBest)) {
            best = &record;
            bestScore = score;
        }
    }
    return best;
}

/// With no header, a line of words right above the data may be a header that does not fit.
void requireNoMisfitHeader(const Record& above, const Record& data, const RowJudge& judge,
                           std::string_view text, char separator) {
    const std::size_t line = lineAt(text, above.offset);
    if (above.commentMark() > 0 || judge.words(above) == 0 || lineAt(text, data.offset) > line + 1)
        return;
    const bool mayBeDecimalComma =
        separator == ',' && data.fields.size() == 2 && data.fields[0].raw.find('.') == std::string_view::npos;
    if (above.filled() > 1 ? separator != ' ' : mayBeDecimalComma)
        throw Error(
            "Line {} has {}, but line {} has {}. Check the separator, the decimal mark and the header "
            "line.",
            line, counted(above.filled(), "name"), line + 1, counted(data.fields.size(), "cell"));
}

const Record* givenHeader(Records records, std::string_view text, std::size_t line) {
    const auto found =
        std::ranges::find(records, line, [&](const Record& each) { return lineAt(text, each.offset); });
    if (line > 0 && found == records.end())
        throw Error("Line {} cannot be the header: it is empty, or not among the first 100 lines.", line);
    return line > 0 ? &*found : nullptr;
}

} // namespace

Layout findLayout(std::string_view text, const ReadOptions& options) {
    Layout layout{options.separator ? *options.separator : findSeparator(text)};
    const std::vector<Record> records = firstRecords(text, layout.separator);
    if (records.empty())
        throw Error("The file is empty.");
    const RowJudge judge(records);

    const Record* const end = records.data() + records.size();
    const Record* data = std::find_if(records.data(), end, [&](const Record& each) {
        return judge.isSurelyData(each) && each.fields.size() >= std::min<std::size_t>(2, judge.width());
    });
    const Record* header = nullptr;
    if (options.headerLine)
        header = givenHeader(records, text, *options.headerLine);
    else if (data == end && std::ranges::none_of(records[0].fields, holdsNumber))
        header = records.data();
    else
        header = findHeader({records.data(), data}, judge, text, layout.separator);
    if (!header && !options.headerLine && data != end) {
        if (judge.isNumberedHeader({data, end}))
            header = data;
        else if (data != records.data())
            requireNoMisfitHeader(data[-1], *data, judge, text, layout.separator);
    }

    // Above the first sure row stand rows with gaps, which are data, and titles and units, which are not.
    const Record* body = header ? header + 1 : records.data();
    while (body < data && data != end && judge.numbers(*body) == 0 && (judge.words(*body) > 0 || !header))
        ++body;
    while (!header && body < data && data != end && body->fields.size() != judge.width())
        ++body;
    if (const std::size_t passed = body - records.data() - (header ? 1 : 0); passed > 0)
        layout.notes.push_back(fmt::format("Passed over {} above the data.", counted(passed, "line")));

    layout.names = header ? namesIn(*header, layout.separator) : std::vector<std::string>(judge.width());
    layout.headerLine = header ? lineAt(text, header->offset) : 0;
    layout.bodyOffset = body < end ? body->offset : text.size();
    layout.decimalMark =
        options.decimalMark ? options.decimalMark : findDecimalMark({body, end}, options.isSheet);
    return layout;
}

} // namespace fenceline
