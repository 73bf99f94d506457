#include "engine/read/body.h"

#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/data/limits.h"
#include "engine/model/number.h"
#include "engine/read/cells.h"
#include "engine/read/records.h"

#include <exception>

namespace fenceline {
namespace {

/// The records that start within a stretch of the text.
struct Stretch {
    std::vector<double> values; ///< Row after row, and then some spare room.
    std::vector<Spelling> spellings;
    std::vector<CellTexts> texts; ///< By column, up to the last that has any.
    std::size_t rows = 0;
    std::size_t asides = 0;
    std::size_t first = std::string_view::npos; ///< The offset of its first record.
    std::size_t next = 0;                       ///< And of the one after its last.
    std::exception_ptr failure;
};

class StretchReader {
public:
    StretchReader(std::string_view text, const Layout& layout, const ReadOptions& options)
        : text_(text), layout_(layout), options_(options) {}

    Stretch read(std::size_t begin, std::size_t end) const {
        Stretch stretch;
        try {
            RecordScanner scanner(text_, layout_.dialect, begin);
            Record record;
            const auto advance = [&] {
                return stretch.next = scanner.next(record) ? record.offset : text_.size();
            };
            for (stretch.first = advance(); stretch.next < end; advance())
                take(record, stretch);
            requireUtf8(text_, begin, stretch.next);
        } catch (const Error&) {
            stretch.failure = std::current_exception();
        }
        return stretch;
    }

    void take(const Record& record, Stretch& stretch) const {
        if (record.openQuote || (record.spansLines && !options_.hasQuotes))
            requireSoundQuotes(record);
        if (isAside(record)) {
            ++stretch.asides;
            return;
        }
        const std::size_t count = record.fields.size();
        if ((count > width_ && record.filled() > width_) || count < namedWidth_) {
            requireWithinLimits(0, count);
            throw Error("Line {} has {}, but the table has {}.", lineAt(text_, record.offset),
                        counted(count, "cell"), counted(width_, "column"));
        }
        addRow(record.fields, stretch);
    }

private:
    /// Two inch marks look like quotes around all the rows between them.
    void requireSoundQuotes(const Record& record) const {
        if (record.openQuote)
            throw Error(
                "Line {} opens a quote that is never closed. If quote marks are plain text in this file, "
                "say so with --quotes off or in Reading Options.",
                lineAt(text_, *record.openQuote));
        RecordScanner scanner(text_.substr(0, record.end), {layout_.dialect.separator, false}, record.offset);
        const auto isNumber = [](const Field& field) { return !std::isnan(field.number); };
        const std::size_t numeric = std::ranges::find_if(record.fields, isNumber) - record.fields.begin();
        std::size_t lines = 0;
        std::size_t rows = 0;
        for (Record line; scanner.next(line); ++lines)
            rows +=
                line.fields.size() == width_ && numeric < width_ && isNumber(line.fields[numeric]) ? 1 : 0;
        if (2 * rows > lines + 1)
            throw Error("Line {} opens a quote that takes in {} that look like rows. Say whether quote marks "
                        "enclose cells in this file, with --quotes on or off, or in Reading Options.",
                        lineAt(text_, record.offset), counted(rows, "line"));
    }

    /// A comment, a footnote, a count of points, or the header again where files were joined.
    bool isAside(const Record& record) const {
        const Field& first = record.fields.front();
        if (std::isnan(first.number) && record.isComment(width_))
            return true;
        if (record.fields.size() == 1 && width_ > 1)
            return options_.isPointList || (!cellNumber(first.raw).isNumber() && !isMissingMark(first.raw));
        return layout_.hasHeader && first.raw == layout_.names[0] &&
               std::ranges::equal(record.fields, layout_.names, {}, &Field::text);
    }

    void addRow(std::span<const Field> fields, Stretch& stretch) const {
        const std::size_t first = stretch.rows * width_;
        if (first + width_ > stretch.values.size()) {
            stretch.values.resize(first + width_ + 4096, NAN);
            stretch.spellings.resize(stretch.values.size());
        }
        double* const values = stretch.values.data() + first;
        Spelling* const spellings = stretch.spellings.data() + first;
        fields = fields.first(std::min(fields.size(), width_));
        for (std::size_t column = 0; column < fields.size(); ++column) {
            const Field& field = fields[column];
            // What was typed into a sheet as text may have either decimal mark.
            if (!std::isnan(field.number) && !(field.isOfSheet && field.quoted)) {
                values[column] = field.number;
                spellings[column] = Spelling::of(field.raw, field.number);
            }
            if (!spellings[column].isKnown() && !field.raw.empty())
                addText(stretch, column, field);
        }
        ++stretch.rows;
    }

    static void addText(Stretch& stretch, std::size_t column, const Field& field) {
        if (stretch.texts.size() <= column)
            stretch.texts.resize(column + 1);
        if (field.quoted && field.raw.find('"') != std::string_view::npos)
            stretch.texts[column].add(stretch.rows, field.text());
        else
            stretch.texts[column].add(stretch.rows, field.raw);
    }

    std::string_view text_;
    const Layout& layout_;
    const ReadOptions& options_;
    std::size_t width_ = layout_.names.size();
    /// A separator at the end of the header line adds a column that rows need not have.
    std::size_t namedWidth_ = width_ - (layout_.hasHeader && layout_.names.back().empty() ? 1 : 0);
};

/// The next few stretches. Each is cut at a line end, in the hope that this is not within quotes.
std::vector<Stretch> readWave(const StretchReader& reader, std::string_view text, std::size_t begin) {
    constexpr std::size_t mostStretches = 32;
    constexpr std::size_t length = 1 << 17;
    std::vector<std::size_t> cuts{begin};
    while (cuts.back() < text.size() && cuts.size() <= mostStretches)
        cuts.push_back(lineEnd(text, cuts.back() + length));
    std::vector<Stretch> wave(cuts.size() - 1);
    parallelFor(wave.size(),
                [&](std::size_t index) { wave[index] = reader.read(cuts[index], cuts[index + 1]); });
    for (std::size_t index = 0; index < wave.size(); ++index) {
        if (index > 0 && wave[index].first != wave[index - 1].next)
            wave[index] = reader.read(wave[index - 1].next, cuts[index + 1]);
        if (wave[index].failure)
            std::rethrow_exception(wave[index].failure);
    }
    return wave;
}

/// Goes by the share that has been read, so that a table too large is refused at its start.
void makeRoom(std::vector<Column>& columns, std::size_t rows, double share, std::string_view text) {
    if (rows <= columns.front().values.capacity())
        return;
    auto expected = static_cast<std::size_t>(static_cast<double>(rows) / share);
    if (!isWithinLimits(expected, columns.size()) || !hasMemoryFor(expected * columns.size()))
        expected = std::min(expected, lineAt(text, text.size()));
    requireWithinLimits(expected, columns.size());
    requireRoomFor(expected - std::min(expected, columns.front().values.size() / 2),
                   columns.size()); // Less what is held.
    for (Column& column : columns) {
        column.values.reserve(share < 1 ? expected + expected / 16 : rows);
        column.spellings.reserve(column.values.capacity());
        preferLargePages(column.values.data(), column.values.capacity() * sizeof(double));
    }
}

void append(Column& column, const Stretch& stretch, std::size_t index, std::size_t width) {
    const std::size_t first = column.values.size();
    if (index < stretch.texts.size())
        column.texts.append(stretch.texts[index], first);
    column.values.resize(first + stretch.rows);
    column.spellings.resize(first + stretch.rows);
    const auto gather = [=, rows = stretch.rows](const auto* from, auto* to) {
        for (std::size_t row = 0; row < rows; ++row)
            to[first + row] = from[row * width + index];
    };
    gather(stretch.values.data(), column.values.data());
    gather(stretch.spellings.data(), column.spellings.data());
}

} // namespace

Body readBody(std::string_view text, const Layout& layout, const ReadOptions& options) {
    requireWithinLimits(0, layout.names.size());
    const StretchReader reader(text, layout, options);
    Body body;
    for (const std::string& name : layout.names)
        body.columns.push_back({name});
    for (std::size_t offset = layout.bodyOffset, rows = 0; offset < text.size();) {
        const std::vector<Stretch> wave = readWave(reader, text, offset);
        for (const Stretch& stretch : wave) {
            rows += stretch.rows;
            body.asides += stretch.asides;
        }
        offset = wave.back().next;
        const double share = static_cast<double>(offset) / static_cast<double>(text.size());
        requireWithinLimits(rows, body.columns.size());
        makeRoom(body.columns, rows, share, text);
        parallelFor(body.columns.size(), [&](std::size_t index) {
            for (const Stretch& stretch : wave)
                append(body.columns[index], stretch, index, body.columns.size());
        });
        options.progress(share);
    }
    return body;
}

Body readBody(const SheetCells& sheet, const Layout& layout, const ReadOptions& options) {
    const StretchReader reader({}, layout, options);
    Stretch all;
    Record record;
    for (std::size_t row = layout.bodyOffset; sheet.read(row, record); row = record.offset + 1)
        reader.take(record, all);
    Body body{.asides = all.asides};
    for (std::size_t index = 0; index < layout.names.size(); ++index)
        append(body.columns.emplace_back(Column{layout.names[index]}), all, index, layout.names.size());
    return body;
}

} // namespace fenceline
