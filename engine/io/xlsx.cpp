#include "engine/base/error.h"
#include "engine/data/limits.h"
#include "engine/io/delimited.h"
#include "engine/io/formats.h"
#include "engine/io/workbook.h"

#include <QDateTime>
#include <QXmlStreamReader>
#include <fmt/format.h>

namespace fenceline {
namespace {

/// Writes a sheet as CSV, a line for each row, so that titles and headers are found as in any other table.
class SheetWriter {
public:
    SheetWriter(const Workbook& workbook, const ReadOptions& options)
        : workbook_(workbook), options_(options) {}

    std::string write(const QByteArray& xml) {
        forEachElement(xml, [&](QXmlStreamReader& reader) {
            if (reader.name() == u"row") {
                const std::size_t number =
                    std::max<std::size_t>(reader.attributes().value("r").toUInt(), lines_.size() + 1);
                if (number > 1 << 20)
                    throw Error("The workbook is damaged: it has more rows than a sheet can.");
                lines_.resize(number);
                next_ = 0;
                options_.progress(static_cast<double>(reader.characterOffset()) /
                                  static_cast<double>(xml.size()));
            } else if (reader.name() == u"c" && !lines_.empty()) {
                addCell(reader);
            }
        });
        requireWithinLimits(lines_.size(), width_);
        std::string text;
        for (const Line& line : lines_)
            text += line.text.empty() ? "\n" : line.text + std::string(width_ - 1 - line.commas, ',') + '\n';
        return width_ == 0 ? "" : text;
    }

private:
    struct Line {
        std::string text;
        std::size_t commas = 0;
    };

    void addCell(QXmlStreamReader& reader) {
        const QXmlStreamAttributes attributes = reader.attributes();
        std::size_t letters = 0;
        for (const QChar letter : attributes.value("r").left(3))
            if (letter >= u'A' && letter <= u'Z')
                letters = 26 * letters + letter.unicode() - u'A' + 1;
        next_ = std::max(letters, next_ + 1);

        const QString text = cellText(reader, attributes);
        if (text.isEmpty())
            return;
        width_ = std::max(width_, next_);
        requireWithinLimits(lines_.size(), width_);
        Line& line = lines_.back();
        line.text.append(next_ - 1 - line.commas, ',');
        line.commas = next_ - 1;
        line.text += text.toStdString();
    }

    QString cellText(QXmlStreamReader& reader, const QXmlStreamAttributes& attributes) const {
        QString value;
        while (reader.readNextStartElement()) {
            if (reader.name() == u"v")
                value = reader.readElementText();
            else if (reader.name() == u"is")
                value = takeString(reader);
            else
                reader.skipCurrentElement();
        }
        if (value.isEmpty())
            return {};
        const QStringView type = attributes.value("t");
        if (type.isEmpty() || type == u"n") {
            const std::size_t style = attributes.value("s").toUInt();
            return style < workbook_.isDateStyle.size() && workbook_.isDateStyle[style]
                       ? dateText(value.toDouble())
                       : value;
        }
        if (type == u"b")
            return value == "0" ? "FALSE" : "TRUE";
        QString words = (type == u"s" ? workbook_.strings.value(value.toInt()) : value).simplified();
        return words.isEmpty() ? words : '"' + words.replace('"', "\"\"") + '"';
    }

    QString dateText(double days) const {
        const QDateTime start(workbook_.countsFrom1904 ? QDate(1904, 1, 1) : QDate(1899, 12, 30), QTime(0, 0),
                              Qt::UTC);
        const QDateTime moment = start.addSecs(std::abs(days) < 3e6 ? std::llround(days * 86400) : 0);
        return moment.toString(days == std::trunc(days) ? "yyyy-MM-dd" : "yyyy-MM-dd HH:mm:ss");
    }

    const Workbook& workbook_;
    const ReadOptions& options_;
    std::vector<Line> lines_;
    std::size_t next_ = 0; ///< The column of the last cell, counted from 1.
    std::size_t width_ = 0;
};

} // namespace

Table readXlsx(std::string_view bytes, const ReadOptions& options) {
    const Archive archive(bytes);
    const Workbook workbook(archive);
    std::vector<std::string> names;
    for (const Workbook::Sheet& sheet : workbook.sheets)
        names.push_back(sheet.name.toStdString());
    if (options.sheet && std::ranges::count(names, *options.sheet) == 0)
        throw Error("There is no sheet named '{}'. The sheets are: {}.", *options.sheet,
                    fmt::join(names, ", "));

    // Without a name it takes the first sheet that has numbers, since many workbooks open with a page of
    // notes.
    ReadOptions asCsv = options;
    asCsv.separator = ',';
    asCsv.isSheet = true;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (options.sheet && names[index] != *options.sheet)
            continue;
        const std::string text =
            SheetWriter(workbook, options).write(archive.read(workbook.sheets[index].path));
        Table table = text.empty() ? Table() : readDelimited(text, asCsv);
        if (!options.sheet && (table.rows() < 2 || std::ranges::none_of(table.columns, &Column::isNumeric)))
            continue;
        if (names.size() > 1 && !options.sheet)
            table.notes.push_back(
                fmt::format("Read the sheet '{}' of: {}.", names[index], fmt::join(names, ", ")));
        table.sheets = names;
        return table;
    }
    throw Error("No sheet of the workbook holds a table of numbers.");
}

} // namespace fenceline
