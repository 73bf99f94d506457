#include "engine/io/body.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/data/limits.h"
#include "engine/io/cells.h"
#include "engine/io/records.h"
#include "engine/model/number.h"

#include <exception>

namespace fenceline {
namespace {

/// The records that start within a stretch of the text.
struct Stretch : Body {
    std::size_t first = std::string_view::npos; ///< The offset of its first record.
    std::size_t next = 0;                       ///< And of the one after its last.
    std::exception_ptr failure;
};

class StretchReader {
public:
    StretchReader(std::string_view text, const Layout& layout, const ReadOptions& options)
        : text_(text), layout_(layout), options_(options) {}

    Stretch read(std::size_t begin, std::size_t end) const {
        Stretch stretch{{std::vector<Column>(layout_.names.size())}};
        try {
            RecordScanner scanner(text_, layout_.separator, begin);
            Record record;
            const auto advance = [&] {
                return stretch.next = scanner.next(record) ? record.offset : text_.size();
            };
            for (stretch.first = advance(); stretch.next < end; advance())
                take(record, stretch);
        } catch (const Error&) {
            stretch.failure = std::current_exception();
        }
        return stretch;
    }

private:
    void take(const Record& record, Body& body) const {
        if (isAside(record)) {
            ++body.asides;
            return;
        }
        const std::size_t count = record.fields.size();
        if (record.filled() > body.columns.size() || count < namedWidth_)
            throw Error("Line {} has {}, but the table has {}.", lineAt(text_, record.offset),
                        counted(count, "cell"), counted(body.columns.size(), "column"));
        for (std::size_t index = 0; index < body.columns.size(); ++index)
            add(body.columns[index], index < count ? record.fields[index] : Field{}, record);
    }

    /// A comment, a footnote, a count of points, or the header again where files were joined.
    bool isAside(const Record& record) const {
        const Field& first = record.fields.front();
        if (record.commentMark() > 0) {
            const std::string_view rest = first.raw.substr(record.commentMark());
            if (record.fields.size() != layout_.names.size() || rest.empty() || rest.starts_with(' '))
                return true;
        }
        if (record.fields.size() == 1 && layout_.names.size() > 1)
            return options_.isPointList || (!isNumber(first.raw) && !isMissingMark(first.raw));
        return layout_.headerLine > 0 && first.raw == layout_.names[0] &&
               std::ranges::equal(record.fields, layout_.names, {}, &Field::text);
    }

    void add(Column& column, const Field& field, const Record& record) const {
        const bool hasPoint = layout_.decimalMark != ',' || (options_.isSheet && !field.quoted);
        if (hasPoint && !std::isnan(field.number))
            return column.values.push_back(field.number);
        std::optional<double> value;
        if (!isMissingMark(field.raw)) {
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
    std::size_t namedWidth_ = namedWidth(layout_);
};

/// The next few stretches. Each is cut at a line end, in the hope that this is not within quotes.
std::vector<Stretch> readWave(const StretchReader& reader, std::string_view text, std::size_t begin) {
    constexpr std::size_t mostStretches = 32;
    constexpr std::size_t length = 1 << 17;
    std::vector<std::size_t> cuts{begin};
    while (cuts.back() < text.size() && cuts.size() <= mostStretches)
        cuts.push_back(std::min(text.find_first_of("\r\n", cuts.back() + length), text.size()));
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
    for (Column& column : columns)
        column.values.reserve(share < 1 ? expected + expected / 16 : rows);
}

} // namespace

Body readBody(std::string_view text, const Layout& layout, const ReadOptions& options) {
    requireWithinLimits(0, layout.names.size());
    const StretchReader reader(text, layout, options);
    Body body;
    for (const std::string& name : layout.names)
        body.columns.push_back({name});
    for (std::size_t offset = layout.bodyOffset, rows = 0; offset < text.size();) {
        std::vector<Stretch> wave = readWave(reader, text, offset);
        for (const Stretch& stretch : wave) {
            rows += stretch.columns.front().values.size();
            body.asides += stretch.asides;
        }
        offset = wave.back().next;
        const double share = static_cast<double>(offset) / static_cast<double>(text.size());
        requireWithinLimits(rows, body.columns.size());
        makeRoom(body.columns, rows, share, text);
        parallelFor(body.columns.size(), [&](std::size_t index) {
            Column& column = body.columns[index];
            for (Stretch& stretch : wave) {
                Column& part = stretch.columns[index];
                for (TextCell& cell : part.texts)
                    column.texts.push_back({column.values.size() + cell.row, std::move(cell.text)});
                column.values.insert(column.values.end(), part.values.begin(), part.values.end());
            }
        });
        options.progress(share);
    }
    return body;
}

} // namespace fenceline
