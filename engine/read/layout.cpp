#include "engine/read/layout.h"

#include "engine/base/error.h"
#include "engine/data/limits.h"
#include "engine/model/number.h"
#include "engine/read/header.h"

#include <algorithm>

namespace fenceline {
namespace {

/// One whole way to read the start of a text.
struct Reading {
    explicit Reading(FileHead start) : head(std::move(start)) {}

    void judge(const ReadOptions& options) {
        layout = layoutOf(head, options);
        isMisfit = hasMisfitHeader(head, layout);
        // Any text is one column, and any words can be split at blanks, so these prove less.
        const bool hasJoinedNames = layout.hasHeader && !head.valued().empty() &&
                                    layout.names[0].find_first_of(",;\t|") != std::string::npos &&
                                    !head.records()[0].fields[0].quoted;
        const double alone = options.isPointList || hasJoinedNames ? 0.3 : 0.8;
        // Right above words that were split at blanks, joined names are a header and no title.
        const bool isBlankSplit = head.dialect().separator == ' ';
        const Record& first = head.records()[0];
        const bool losesHeader = isBlankSplit && !layout.hasHeader && head.size() > 1 &&
                                 layout.bodyOffset == head.records()[1].offset && first.fields.size() == 1 &&
                                 first.fields[0].raw.find_first_of(",;|") != std::string_view::npos;
        score = head.tidiness() * (isMisfit ? 0.75 : 1) * (head.width() > 1 ? 1 : alone) *
                (isBlankSplit ? 0.7 : 1) * (losesHeader ? 0.5 : 1);
    }

    std::string description() const {
        const auto* named =
            std::ranges::find(separators, head.dialect().separator, &NamedCharacter::character);
        return head.width() == 1 ? "one column"
                                 : fmt::format("{} columns with the separator {}", head.width(), named->name);
    }

    FileHead head;
    Layout layout;
    bool isMisfit = false;
    double score = 0;
};

/// Whole lines, enough to judge by.
std::string_view startOf(std::string_view text) {
    constexpr std::size_t mostBytes = 4'000'000;
    if (text.size() <= mostBytes)
        return text;
    const std::size_t end = text.substr(0, mostBytes).find_last_of("\r\n");
    if (end == std::string_view::npos)
        throw Error(
            "The first line is longer than 4 MB, which is the limit. This does not look like a table.");
    return text.substr(0, end);
}

/// Best first.
std::vector<Reading> readingsOf(std::string_view start, const ReadOptions& options) {
    std::vector<Reading> readings;
    bool hasSingleColumn = false;
    for (const auto& [name, separator] : separators) {
        // Separators that do not occur all give the same reading.
        const bool occurs = start.substr(0, 1 << 18).find(separator) != std::string_view::npos;
        if (options.separator ? separator != options.separator : !occurs && hasSingleColumn)
            continue;
        Reading reading({start, {separator, options.hasQuotes.value_or(true)}});
        if (reading.head.size() == 0)
            continue;
        hasSingleColumn = hasSingleColumn || !occurs;
        reading.judge(options);
        readings.push_back(std::move(reading));
    }
    std::ranges::stable_sort(readings, std::greater(), &Reading::score);
    return readings;
}

/// With no header found, a line of several names right above the rows is one that does not fit.
void requireFittingHeader(const Reading& reading) {
    const std::vector<Record>& records = reading.head.records();
    const auto row = std::ranges::find(records, reading.layout.bodyOffset, &Record::offset);
    if (!reading.isMisfit || reading.layout.hasHeader || row[-1].filled() == 1 ||
        reading.layout.dialect.separator == ' ')
        return;
    const std::size_t line = reading.head.lineAt(row->offset);
    throw Error(
        "Line {} has {}, but line {} has {}. Check the separator, the decimal mark and the header line.",
        line - 1, counted(row[-1].filled(), "name"), line, counted(row->fields.size(), "cell"));
}

Layout settled(const Reading& best, const ReadOptions& options) {
    if (!best.layout.doubt.empty())
        throw Error("{}", best.layout.doubt);
    if (!options.headerLine)
        requireFittingHeader(best);
    return best.layout;
}

} // namespace

Layout findLayout(std::string_view text, const ReadOptions& options) {
    const std::string_view start = startOf(text);
    const std::vector<Reading> readings = readingsOf(start, options);
    if (readings.empty())
        throw Error("The file is empty.");
    const Reading& best = readings.front();
    requireUtf8(text, 0, best.head.records().back().end);
    requireWithinLimits(0, best.head.width());
    for (const Reading& rival : readings)
        if (rival.score > 0.9 * best.score && rival.head.width() != best.head.width() &&
            !rival.head.valued().empty())
            throw Error("The file may hold {}, or {}. Say which, with --separator or in Reading Options.",
                        best.description(), rival.description());
    return settled(best, options);
}

Layout findLayout(const SheetCells& sheet, const ReadOptions& options) {
    Reading only{FileHead(sheet)};
    only.judge(options);
    return settled(only, options);
}

} // namespace fenceline
