#include "engine/read/sheet.h"

#include "engine/base/error.h"
#include "engine/data/limits.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <QXmlStreamReader>

namespace fenceline {
namespace {

/// Both are counted from 1, and are 0 where a reference such as B7 lacks them.
struct Place {
    explicit Place(QStringView reference) {
        qsizetype at = 0;
        for (;
             at < std::min<qsizetype>(reference.size(), 3) && reference[at] >= u'A' && reference[at] <= u'Z';
             ++at)
            column = 26 * column + reference[at].unicode() - u'A' + 1;
        row = reference.mid(at).toUInt();
    }

    std::size_t column = 0;
    std::size_t row = 0;
};

class SheetReader {
public:
    SheetReader(const Workbook& workbook, std::size_t fileSize) : workbook_(workbook), fileSize_(fileSize) {}

    void take(QXmlStreamReader& reader) {
        if (reader.name() == u"c" && !found_.rows.empty()) {
            addCell(reader);
        } else if (reader.name() == u"row") {
            const std::size_t number =
                std::max<std::size_t>(reader.attributes().value("r").toUInt(), found_.rows.size() + 1);
            if (number > 1 << 20)
                throw Error("The workbook is damaged: it has more rows than a sheet can.");
            found_.rows.resize(number);
            column_ = 0;
        } else if (reader.name() == u"mergeCell") {
            const QString range = reader.attributes().value("ref").toString();
            spread(Place(range.section(':', 0, 0)), Place(range.section(':', -1)));
        }
    }

    SheetCells cells() && {
        // Some programs save 0 for each formula, and leave it to the spreadsheet to work them out.
        for (const auto& [row, column] : workbook_.awaitsCalculation && !hasResult_
                                             ? std::span(zeroResults_)
                                             : std::span<RowAndColumn>()) {
            if (column <= found_.rows[row - 1].size())
                found_.rows[row - 1][column - 1] = {};
            count(found_.unsavedFormulas, row, column);
        }
        return std::move(found_);
    }

private:
    using Cell = SheetCells::Cell;
    using Row = std::vector<Cell>;
    using RowAndColumn = std::pair<std::size_t, std::size_t>;

    static void count(std::map<std::size_t, SheetCells::Voids>& voids, std::size_t row, std::size_t column) {
        if (SheetCells::Voids& some = voids[column - 1]; some.count++ == 0)
            some.first = columnLetters(column - 1) + std::to_string(row);
    }

    void addCell(QXmlStreamReader& reader) {
        const QXmlStreamAttributes attributes = reader.attributes();
        column_ = std::max(Place(attributes.value("r")).column, column_ + 1);
        const auto [text, isText] = contentOf(reader, attributes);
        if (text.empty())
            return;
        put(found_.rows.back(), column_,
            {found_.texts.size(), static_cast<std::uint32_t>(text.size()), isText});
        found_.texts += text;
    }

    void put(Row& row, std::size_t column, Cell cell) {
        filledRows_ += row.empty() ? 1 : 0;
        found_.width = std::max(found_.width, column);
        requireWithinLimits(found_.rows.size(), found_.width);
        bytes_ += cell.size;
        requireInProportion(bytes_ + sizeof(Cell) * found_.width * filledRows_, fileSize_);
        row.resize(std::max(row.size(), column));
        row[column - 1] = cell;
    }

    /// A merged cell has its value in all its places, unless it is a title, which is alone in its row.
    void spread(Place first, Place last) {
        if (first.row == 0 || first.row > found_.rows.size() || first.column == 0 ||
            first.column > found_.rows[first.row - 1].size())
            return;
        const Cell cell = found_.rows[first.row - 1][first.column - 1];
        const auto isFilled = [](Cell each) { return each.size > 0; };
        if (!isFilled(cell) || std::ranges::count_if(found_.rows[first.row - 1], isFilled) == 1)
            return;
        for (std::size_t row = first.row; row <= std::min(last.row, found_.rows.size()); ++row)
            for (std::size_t column = first.column; column <= std::min(last.column, found_.width); ++column)
                put(found_.rows[row - 1], column, cell);
    }

    /// With whether it was stored as text.
    std::pair<std::string, bool> contentOf(QXmlStreamReader& reader, const QXmlStreamAttributes& attributes) {
        QString value;
        bool isFormula = false;
        while (reader.readNextStartElement()) {
            isFormula = isFormula || reader.name() == u"f";
            if (reader.name() == u"v")
                value = unescaped(reader.readElementText());
            else if (reader.name() == u"is")
                value = takeString(reader);
            else
                reader.skipCurrentElement();
        }
        const QStringView type = attributes.value("t");
        if (isFormula && value.isEmpty() && type != u"str")
            count(found_.unsavedFormulas, found_.rows.size(), column_);
        else if (isFormula && value == "0")
            zeroResults_.emplace_back(found_.rows.size(), column_);
        else if (isFormula)
            hasResult_ = true;
        if (value.isEmpty())
            return {};
        if (type == u"b")
            return {value == "0" ? "FALSE" : "TRUE", false};
        if (type.isEmpty() || type == u"n") {
            const std::size_t style = attributes.value("s").toUInt();
            const std::string digits = value.toStdString();
            if (const std::optional<double> number = parseNumber(digits))
                return {shown(*number, digits,
                              style < workbook_.styles.size() ? workbook_.styles[style] : Workbook::Style()),
                        false};
        }
        return {(type == u"s" ? workbook_.strings.value(value.toInt()) : value).trimmed().toStdString(),
                true};
    }

    std::string shown(double number, const std::string& digits, Workbook::Style style) {
        using Shows = Workbook::Style::Shows;
        // A larger number in the format of a time is a date whose day is hidden.
        constexpr double longestTime = 1000;
        if (style.shows == Shows::Date && number == 0 && !workbook_.countsFrom1904) {
            count(found_.zeroDates, found_.rows.size(), column_);
            return {};
        }
        if (style.shows != Shows::Number && number >= 0 && number < firstSerialPast9999) {
            if (style.shows == Shows::Time ? number < longestTime : number < 1 && !workbook_.countsFrom1904)
                return isoText(number, {.hasTime = true});
            return isoText(workbook_.countsFrom1904 ? number + daysOf(1904, 1, 1) : daysFromSerial(number),
                           {.hasDate = true, .hasTime = !isWhole(number)});
        }
        // Spreadsheets store 50.1 as 50.100000000000001.
        if (!std::ranges::all_of(digits, isDigit))
            return numberText(number);
        return std::string(std::max<qsizetype>(style.digits - std::ssize(digits), 0), '0') + digits;
    }

    const Workbook& workbook_;
    std::size_t fileSize_;
    std::size_t column_ = 0; ///< Of the last cell, counted from 1.
    std::size_t filledRows_ = 0;
    std::size_t bytes_ = 0;
    std::vector<RowAndColumn> zeroResults_; ///< Of formulas.
    bool hasResult_ = false;                ///< Other than 0.
    SheetCells found_;
};

} // namespace

bool SheetCells::read(std::size_t row, Record& record) const {
    while (row < rows.size() && std::ranges::all_of(rows[row], [](Cell cell) { return cell.size == 0; }))
        ++row;
    if (row >= rows.size())
        return false;
    record.offset = record.end = row;
    record.fields.clear();
    for (const auto [start, size, isText] : rows[row]) {
        const std::string_view text = std::string_view(texts).substr(start, size);
        record.fields.push_back({text, isText, parseNumber(text).value_or(NAN), true});
    }
    record.fields.resize(width);
    return true;
}

SheetCells sheetCells(const QByteArray& xml, const Workbook& workbook, std::size_t fileSize,
                      const ReadOptions& options) {
    SheetReader sheet(workbook, fileSize);
    std::size_t elements = 0;
    forEachElement(xml, [&](QXmlStreamReader& reader) {
        if (++elements % 4096 == 0)
            options.progress(static_cast<double>(reader.characterOffset()) / static_cast<double>(xml.size()));
        sheet.take(reader);
    });
    return std::move(sheet).cells();
}

} // namespace fenceline
