#include "engine/read/header.h"

#include "engine/model/dates.h"
#include "engine/model/text.h"
#include "engine/read/numbers_as_names.h"

#include <fmt/format.h>

#include <set>

namespace fenceline {
namespace {

using namespace std::string_view_literals;
using Cells = std::vector<std::string>;

constexpr std::string_view howToAnswer =
    "Give the header line, or 0 for none, with --header or in Reading Options.";

std::size_t filledCount(const Cells& cells) {
    return cells.size() - std::ranges::count(cells, "");
}

bool areDistinct(const Cells& cells) {
    return std::set(cells.begin(), cells.end()).size() == cells.size();
}

/// "Heat" above "low" and "high" gives "Heat low" and "Heat high".
Cells joined(const Cells& groups, Cells names) {
    std::string group;
    for (std::size_t column = 0; column < std::min(groups.size(), names.size()); ++column) {
        std::string& name = names[column];
        if (!groups[column].empty() || name.empty())
            group = groups[column];
        if (!group.empty() && group != name)
            name.insert(0, name.empty() ? group : group + ' ');
    }
    return names;
}

/// Between blanks, a name may have several words: "Time (s)", or words that stand closer than the names do.
Cells rejoined(Cells words, const Record& record, std::size_t width) {
    const std::span fields = std::span(record.fields).last(words.size());
    for (const bool goesByBrackets : {true, false}) {
        Cells names;
        for (std::size_t index = 0; index < words.size() && words.size() > width; ++index) {
            const bool continues =
                index > 0 && (goesByBrackets ? words[index].find_first_of("([") == 0
                                             : fields[index].raw.data() - fields[index - 1].raw.size() - 1 ==
                                                   fields[index - 1].raw.data());
            if (continues)
                names.back() += ' ' + words[index];
            else
                names.push_back(words[index]);
        }
        if (names.size() == width && width > 1)
            return names;
    }
    return words;
}

class HeaderSearch {
public:
    HeaderSearch(const FileHead& head, const ReadOptions& options) : head_(head), options_(options) {}

    Layout layout() {
        const std::optional<std::size_t> header = options_.headerLine ? given(*options_.headerLine) : found();
        std::size_t body = 0;
        if (header) {
            layout_.hasHeader = true;
            layout_.names = cellsOf(*header);
            body = *header + 1;
            joinGroups(*header, body);
            findRowNames(*header);
        } else {
            layout_.names.resize(head_.width());
        }
        for (; body < firstRow_ && firstRow_ < head_.size() && isAboveRows(body); ++body)
            if (header && head_.records()[body].fields.size() == 1 && !std::isnan(head_.number(body, 0)))
                layout_.promisedRows = head_.number(body, 0);
        layout_.passedLines = body - headerLines_;
        layout_.bodyOffset =
            body < head_.size() ? head_.records()[body].offset : head_.records().back().end + 1;
        return layout_;
    }

private:
    /// The first record that can be nothing but a row.
    std::size_t findFirstRow() const {
        std::size_t record = 0;
        while (
            record < head_.size() &&
            (head_.isComment(record) || head_.words(record) > 0 || isLoneCell(record) ||
             2 * head_.values(record) <= head_.valued().size() ||
             (record + 1 < head_.size() && head_.isAllWords(record + 1) && standsOutAsYears(head_, record))))
            ++record;
        return record;
    }

    /// A row whose measurements all failed looks like a line of units, but for what it has in common with
    /// rows.
    bool isFailedRow(std::size_t record) const {
        constexpr std::array failures{"err"sv, "error"sv, "fail"sv, "failed"sv,
                                      "nd"sv,  "n.d."sv,  "bdl"sv,  "tbd"sv};
        const std::vector<Field>& fields = head_.records()[record].fields;
        const std::vector<Field>& next = head_.records()[record + 1].fields;
        bool haveAllFailed = true;
        for (std::size_t column = 0; column < std::min(fields.size(), next.size()); ++column) {
            const std::string_view cell = fields[column].raw;
            const auto isCell = [cell](std::string_view word) { return isAlike(word, cell); };
            if (cell.empty())
                continue;
            if (std::ranges::binary_search(head_.valued(), column))
                haveAllFailed =
                    haveAllFailed && (cell == next[column].raw || std::ranges::any_of(failures, isCell));
            else if (cell == next[column].raw ||
                     (isDigit(cell.back()) && !next[column].raw.empty() && isDigit(next[column].raw.back())))
                return true;
        }
        return haveAllFailed;
    }

    bool isLoneCell(std::size_t record) const {
        return head_.width() > 1 && head_.records()[record].fields.size() == 1;
    }

    /// Above the first sure row stand rows with gaps, which are data, and titles and units, which are not.
    bool isAboveRows(std::size_t record) const {
        if (head_.isComment(record) || isLoneCell(record))
            return true;
        // Dashes underline the names, or stand for no units.
        const auto isDashes = [](const Field& field) {
            return field.raw.find_first_not_of('-') == std::string_view::npos;
        };
        if (layout_.hasHeader && head_.width() > 1 &&
            std::ranges::all_of(head_.records()[record].fields, isDashes))
            return true;
        if (layout_.hasHeader)
            return head_.isAllWords(record) && (cellsOf(record) == layout_.names || !isFailedRow(record));
        return head_.values(record) == 0 || head_.records()[record].fields.size() != head_.width();
    }

    std::size_t lineOf(std::size_t record) const { return head_.lineAt(head_.records()[record].offset); }
    bool followsAtOnce(std::size_t record) const {
        return lineOf(record) == head_.lineAt(head_.records()[record - 1].end) + 1;
    }

    /// A header may be written as a comment: "# x y z".
    Cells cellsOf(std::size_t record) const {
        Cells cells;
        for (const Field& field : head_.records()[record].fields)
            cells.push_back(field.text());
        if (const std::size_t mark = head_.records()[record].commentMark(); mark > 0) {
            if (const std::size_t start = cells[0].find_first_not_of(' ', mark); start != std::string::npos)
                cells[0].erase(0, start);
            else if (head_.dialect().separator == ' ' && cells.size() > 1)
                cells.erase(cells.begin());
        }
        return head_.dialect().separator == ' '
                   ? rejoined(std::move(cells), head_.records()[record], head_.width())
                   : cells;
    }

    std::optional<std::size_t> given(std::size_t line) {
        for (std::size_t record = 0; record < head_.size() && line > 0; ++record)
            if (lineOf(record) == line)
                return record;
        if (line > 0)
            layout_.doubt = fmt::format(
                "Line {} cannot be the header: it is empty, or not among the first 100 lines.", line);
        return std::nullopt;
    }

    /// Between blanks any remark has some number of words, so a comment needs more than that to be names.
    bool isRemark(std::size_t record, const Cells& cells) const {
        constexpr std::array links{"by"sv, "of"sv, "the"sv, "with"sv, "for"sv, "and"sv, "is"sv, "this"sv};
        if (head_.records()[record].commentMark() == 0 || head_.dialect().separator != ' ')
            return false;
        if (options_.isPointList)
            return std::ranges::none_of(
                cells, [](const std::string& cell) { return std::ranges::count(wordsOf(cell), "x") > 0; });
        return std::ranges::find_first_of(cells, links) != cells.end() || cells[0].ends_with(':');
    }

    /// How many of the columns the record would name, or nothing if it cannot be the header.
    double merit(std::size_t record) const {
        const Cells cells = cellsOf(record);
        const std::size_t width = head_.width();
        const std::size_t filled = filledCount(cells);
        const bool fits = cells.size() + 1 >= width && filled <= width + 1 &&
                          cells.size() >= std::min<std::size_t>(2, width) && (filled > 1 || width <= 2);
        if (!fits || (head_.words(record) == 0 && !head_.isAllWords(record) && !head_.valued().empty()) ||
            isRemark(record, cells) || (filled > width && head_.dialect().separator == ' '))
            return 0;
        const auto names = static_cast<double>(filled - std::min(filled - 1, head_.values(record)));
        return head_.isComment(record) ? names - 0.5 : names;
    }

    std::optional<std::size_t> found() {
        std::optional<std::size_t> best;
        double most = 0;
        // Of equals it takes the last, but not one that follows at once, as a line of units does.
        for (std::size_t record = 0; record < std::min(firstRow_, head_.size()); ++record) {
            const double names = merit(record);
            if (!best ? names > 0 : outdoes(record, names, *best, most)) {
                best = record;
                most = names;
            }
            if (firstRow_ == head_.size() && most + 1 >= static_cast<double>(head_.width()) && best &&
                !head_.isComment(*best))
                break; // Rows of words are told from names only by coming later.
        }
        if (!best) {
            const Verdict verdict =
                firstRow_ < head_.size() ? judgeNumbers(head_, firstRow_) : Verdict::AreValues;
            if (verdict == Verdict::InDoubt)
                doubt(firstRow_);
            return verdict == Verdict::AreNames ? std::optional(firstRow_) : std::nullopt;
        }
        if (head_.values(*best) >= std::max<std::size_t>(head_.words(*best), 1) && blendsIn(head_, *best))
            doubt(*best);
        return best;
    }

    bool outdoes(std::size_t record, double names, std::size_t best, double most) const {
        bool isAttached = !head_.isComment(best);
        for (std::size_t between = best + 1; between <= record; ++between)
            isAttached = isAttached && followsAtOnce(between);
        return names > most || (names == most && !isAttached);
    }

    void doubt(std::size_t record) {
        layout_.doubt =
            fmt::format("Line {} may be the header or the first row. {}", lineOf(record), howToAnswer);
    }

    /// A second line of names is needed where one alone leaves columns alike or unnamed.
    void joinGroups(std::size_t header, std::size_t& body) {
        const auto isNames = [&](std::size_t record) {
            return record <= firstRow_ && firstRow_ < head_.size() &&
                   (head_.values(record) == 0 ? record < header || !isFailedRow(record)
                                              : standsOutAsYears(head_, record)) &&
                   head_.records()[record].fields.size() == layout_.names.size() &&
                   filledCount(cellsOf(record)) > 1;
        };
        headerLines_ = 1;
        if (areDistinct(layout_.names))
            return;
        const bool isBelow = isNames(body) && followsAtOnce(body);
        Cells named = layout_.names;
        std::erase(named, "");
        if (!isBelow && !(!areDistinct(named) && header > 0 && isNames(header - 1) && followsAtOnce(header)))
            return;
        Cells names =
            isBelow ? joined(layout_.names, cellsOf(body)) : joined(cellsOf(header - 1), layout_.names);
        if (!areDistinct(names) && std::ranges::count(names, "") < 2)
            return;
        layout_.names = std::move(names);
        body += isBelow ? 1 : 0;
        headerLines_ = 2;
    }

    /// R writes no name above the names of its rows, which are distinct. Unless it quotes them, only blanks
    /// between the cells and enough rows tell them from a cell too many.
    void findRowNames(std::size_t header) {
        if (layout_.names.size() + 1 != head_.width())
            return;
        const bool mayBeBare = (head_.dialect().separator == ' ' || head_.dialect().separator == '\t') &&
                               head_.size() - header > 3;
        Cells firsts;
        bool areNames = true;
        bool isLastUsed = false;
        for (std::size_t record = header + 1; record < head_.size(); ++record) {
            const Record& row = head_.records()[record];
            const Field& first = row.fields[0];
            firsts.emplace_back(first.raw);
            const bool isName = std::isnan(first.number) ? !parseDate(first.raw)
                                                         : first.number == static_cast<double>(firsts.size());
            areNames = areNames && (first.quoted || (mayBeBare && isName));
            isLastUsed = isLastUsed || row.filled() == head_.width();
        }
        layout_.hasRowNames = areNames && isLastUsed && areDistinct(firsts);
        if (layout_.hasRowNames)
            layout_.names.insert(layout_.names.begin(), "");
    }

    const FileHead& head_;
    const ReadOptions& options_;
    std::size_t firstRow_ = findFirstRow();
    std::size_t headerLines_ = 0;
    Layout layout_{head_.dialect()};
};

} // namespace

Layout layoutOf(const FileHead& head, const ReadOptions& options) {
    return HeaderSearch(head, options).layout();
}

bool hasMisfitHeader(const FileHead& head, const Layout& layout) {
    const std::vector<Record>& records = head.records();
    const std::size_t body = std::ranges::find(records, layout.bodyOffset, &Record::offset) - records.begin();
    if (body == 0 || body == head.size())
        return false;
    if (layout.hasHeader)
        return records[body].filled() > layout.names.size() ||
               records[body].fields.size() + 1 < layout.names.size();
    return !head.isComment(body - 1) && head.words(body - 1) > 0 &&
           head.lineAt(layout.bodyOffset) == head.lineAt(records[body - 1].end) + 1;
}

} // namespace fenceline
