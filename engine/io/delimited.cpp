#include "engine/io/delimited.h"

#include "engine/error.h"
#include "engine/io/cells.h"
#include "engine/io/layout.h"
#include "engine/io/records.h"
#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/parallel.h"

#include <atomic>
#include <exception>
#include <utility>

namespace fenceline {
namespace {

/// What the readers of all stretches have passed.
struct Tally {
    std::atomic<std::size_t> bytes = 0;
    std::atomic<std::size_t> asides = 0;
};

/// Reads one stretch of whole records into columns of its own.
class StretchReader {
public:
    StretchReader(std::string_view text, const Layout& layout, const ReadOptions& options)
        : text_(text), layout_(layout), options_(options), columns_(layout.names.size()) {}

    std::vector<Column> read(std::size_t begin, std::size_t end, Tally& tally) && {
        RecordScanner scanner(text_.substr(0, end), layout_.separator, begin);
        for (Record record; scanner.next(record);) {
            if (record.offset > begin + (1 << 18)) {
                tally.bytes += record.offset - std::exchange(begin, record.offset);
                options_.progress(static_cast<double>(tally.bytes) / static_cast<double>(text_.size()));
            }
            if (isAside(record)) {
                ++tally.asides;
                continue;
            }
            const std::size_t count = record.fields.size();
            if (record.filled() > columns_.size() || count < namedWidth_)
                throw Error("Line {} has {}, but the table has {}.", lineAt(text_, record.offset),
                            counted(count, "cell"), counted(columns_.size(), "column"));
            for (std::size_t index = 0; index < columns_.size(); ++index)
                add(columns_[index], index < count ? record.fields[index] : Field{}, record);
        }
        return std::move(columns_);
    }

private:
    /// A comment, a footnote, a count of points, or the header again where files were joined.
    bool isAside(const Record& record) const {
        const Field& first = record.fields.front();
        if (record.commentMark() > 0) {
            const std::string_view rest = first.raw.substr(record.commentMark());
            if (record.fields.size() != columns_.size() || rest.empty() || rest.starts_with(' '))
                return true;
        }
        if (record.fields.size() == 1 && columns_.size() > 1)
            return options_.isPointList || (!isNumber(first.raw) && !isMissingMark(first.raw));
        return layout_.headerLine > 0 && first.raw == layout_.names[0] &&
               std::ranges::equal(record.fields, layout_.names, {}, &Field::text);
    }

    void add(Column& column, const Field& field, const Record& record) const {
        const bool hasPoint = layout_.decimalMark != ',' || (options_.isSheet && !field.quoted);
        std::optional<double> value = hasPoint ? parseNumber(field.raw) : std::nullopt;
        if (!value && !isMissingMark(field.raw)) {
            value = dressedNumber(field.raw, record);
            if (!value)
                column.texts.push_back({column.values.size(), field.text()});
        }
        column.values.push_back(value.value_or(NAN));
    }

    std::optional<double> dressedNumber(std::string_view cell, const Record& record) const {
        const char mark = layout_.decimalMark.value_or(layout_.separator == ';' ? ',' : '.');
        const std::optional<double> value = cellNumber(cell, mark);
        const bool isGuess =
            !layout_.decimalMark && layout_.separator != ';' && cell.find(',') != std::string_view::npos;
        if (value && !isGuess)
            return value;
        const std::optional<double> other = cellNumber(cell, mark == '.' ? ',' : '.');
        if (value && other)
            throw Error(
                "Line {} has '{}', which may mean {} or {}. Say whether the decimal mark is a point or "
                "a comma.",
                lineAt(text_, record.offset), cell, *value, *other);
        return value ? value : other;
    }

    /// A separator at the end of the header line adds a column that rows need not have.
    static std::size_t namedWidth(const Layout& layout) {
        const bool trails = layout.headerLine > 0 && layout.names.back().empty();
        return layout.names.size() - (trails ? 1 : 0);
    }

    std::string_view text_;
    const Layout& layout_;
    const ReadOptions& options_;
    std::vector<Column> columns_;
    std::size_t namedWidth_ = namedWidth(layout_);
};

/// Offsets that cut the body between records. Quotes can hide line ends, so quoted text is not cut.
std::vector<std::size_t> cuts(std::string_view text, std::size_t bodyOffset) {
    constexpr std::size_t stretch = 1 << 20;
    std::vector<std::size_t> offsets{bodyOffset};
    const bool hasQuotes = text.find('"', bodyOffset) != std::string_view::npos;
    while (offsets.back() < text.size())
        offsets.push_back(hasQuotes ? text.size()
                                    : std::min(text.find('\n', offsets.back() + stretch), text.size()));
    return offsets;
}

std::vector<Column> readBody(std::string_view text, const Layout& layout, const ReadOptions& options,
                             Tally& tally) {
    requireWithinLimits(0, layout.names.size());
    const std::vector<std::size_t> offsets = cuts(text, layout.bodyOffset);
    std::vector<std::vector<Column>> stretches(offsets.size() - 1);
    std::vector<std::exception_ptr> failures(stretches.size());
    parallelFor(stretches.size(), [&](std::size_t index) {
        try {
            stretches[index] =
                StretchReader(text, layout, options).read(offsets[index], offsets[index + 1], tally);
        } catch (const Error&) {
            failures[index] =
                std::current_exception(); // Kept, so that the first bad line is the one reported.
        }
    });
    std::size_t rows = 0;
    for (std::size_t index = 0; index < stretches.size(); ++index) {
        if (failures[index])
            std::rethrow_exception(failures[index]);
        rows += stretches[index].front().values.size();
    }

    requireWithinLimits(rows, layout.names.size());

    std::vector<Column> columns(layout.names.size());
    parallelFor(columns.size(), [&](std::size_t index) {
        Column& column = columns[index];
        column.name = layout.names[index];
        column.values.reserve(rows);
        for (std::vector<Column>& stretch : stretches) {
            Column part = std::move(stretch[index]);
            for (TextCell& cell : part.texts)
                column.texts.push_back({column.values.size() + cell.row, std::move(cell.text)});
            column.values.insert(column.values.end(), part.values.begin(), part.values.end());
        }
    });
    return columns;
}

bool isEmptyAndUnnamed(const Column& column) {
    return column.name.empty() && column.texts.empty() &&
           std::ranges::all_of(column.values, [](double value) { return std::isnan(value); });
}

/// A last row with a label or a gap, whose numbers are the sums of their columns.
bool endsWithTotals(const std::vector<Column>& columns) {
    std::size_t sums = 0;
    for (const Column& column : columns) {
        const std::span values(column.values);
        if (values.size() < 4 || std::isnan(values.back()))
            continue;
        const Extent above = extentOf(values.first(values.size() - 1));
        const double sum = above.mean * static_cast<double>(above.count);
        if (std::abs(values.back() - sum) > 1e-4 * std::abs(sum))
            return false;
        sums += values.back() > above.max || values.back() < above.min ? 1 : 0;
    }
    return sums > 0 &&
           std::ranges::any_of(columns, [](const Column& each) { return std::isnan(each.values.back()); });
}

} // namespace

Table readDelimited(std::string_view text, const ReadOptions& options) {
    Layout layout = findLayout(text, options);
    Tally tally;
    std::vector<Column> columns = readBody(text, layout, options, tally);
    if (tally.asides > 0)
        layout.notes.push_back(
            fmt::format("Passed over {} among or below the rows.", counted(tally.asides, "other line")));
    while (!columns.empty() && isEmptyAndUnnamed(columns.back()))
        columns.pop_back();
    if (endsWithTotals(columns)) {
        for (Column& column : columns) {
            column.values.pop_back();
            std::erase_if(column.texts,
                          [&](const TextCell& cell) { return cell.row == column.values.size(); });
        }
        layout.notes.emplace_back("Passed over the last row, which holds the totals of the columns.");
    }
    if (!options.isPointList)
        return makeTable(std::move(columns), std::move(layout.notes));
    for (std::size_t axis = 0; axis < std::min<std::size_t>(3, columns.size()) && layout.headerLine == 0;
         ++axis)
        columns[axis].name = static_cast<char>('x' + axis);
    return asPointCloud(makeTable(std::move(columns), std::move(layout.notes)));
}

std::vector<Column> readDeclared(std::string_view text, std::size_t bodyOffset,
                                 const std::vector<std::string>& names, std::size_t rows,
                                 const ReadOptions& options) {
    Tally tally;
    std::vector<Column> columns =
        readBody(text, {.separator = ' ', .decimalMark = '.', .names = names, .bodyOffset = bodyOffset},
                 options, tally);
    if (columns.front().values.size() != rows)
        throw Error("The header promises {}, but the file holds {}. It is cut short or damaged.",
                    counted(rows, "row"), columns.front().values.size());
    return columns;
}

} // namespace fenceline
