#include "engine/read/workbook.h"

#include "engine/base/error.h"
#include "engine/read/escapes.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>
#include <QXmlStreamReader>

#include <map>

namespace fenceline {
namespace {

QString attribute(const QXmlStreamReader& reader, const char* name) {
    for (const QXmlStreamAttribute& each : reader.attributes())
        if (each.name() == QLatin1String(name))
            return each.value().toString();
    return {};
}

using Shows = Workbook::Style::Shows;

/// By ECMA-376, part 1, 18.8.30. Of those with times, 46 is a duration, which stays a number of days.
Shows shownByBuiltIn(int format) {
    const auto isIn = [format](int first, int last) { return format >= first && format <= last; };
    if (isIn(18, 21) || isIn(32, 33) || format == 45 || format == 47)
        return Shows::Time;
    return isIn(14, 22) || isIn(27, 36) || isIn(50, 58) || (isIn(71, 81) && format != 79) ? Shows::Date
                                                                                          : Shows::Number;
}

Workbook::Style styleOf(QString code) {
    static const QRegularExpression duration(R"(\[(h+|m+|s+)\])", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression literal(R"("[^"]*"|[\\_*].|\[[^\]]*\])");
    static const QRegularExpression timePart("[hs]", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression datePart("[dy]|mmm", QRegularExpression::CaseInsensitiveOption);
    if (code.contains(duration))
        return {};
    const qsizetype zeros = code.count('0') == code.size() ? std::min<qsizetype>(code.size(), 30) : 0;
    code.remove(literal);
    if (code.contains(timePart) && !code.contains(datePart))
        return {Shows::Time};
    return {code.contains(datePart) || code.contains('m', Qt::CaseInsensitive) ? Shows::Date : Shows::Number,
            zeros};
}

std::vector<Workbook::Style> stylesIn(const QByteArray& xml) {
    std::map<int, Workbook::Style> custom;
    std::vector<Workbook::Style> styles;
    bool isInCellStyles = false;
    forEachElement(xml, [&](QXmlStreamReader& reader) {
        const int format = attribute(reader, "numFmtId").toInt();
        if (reader.name() == u"numFmt")
            custom[format] = styleOf(attribute(reader, "formatCode"));
        else if (reader.name().endsWith(u"Xfs"))
            isInCellStyles = reader.name() == u"cellXfs";
        else if (reader.name() == u"xf" && isInCellStyles)
            styles.push_back(custom.contains(format) ? custom[format]
                                                     : Workbook::Style{shownByBuiltIn(format)});
    });
    return styles;
}

/// The parts that one part of a package names, or that the package itself does if the path is empty.
class Relationships {
public:
    Relationships(Archive& archive, const QString& path) {
        const qsizetype nameStart = path.lastIndexOf('/') + 1;
        const QString folder = path.left(nameStart);
        forEachElement(
            archive.read(folder + "_rels/" + path.mid(nameStart) + ".rels"), [&](QXmlStreamReader& reader) {
                const QString target =
                    QUrl::fromPercentEncoding(attribute(reader, "Target").replace('\\', '/').toUtf8());
                const QString type = attribute(reader, "Type").section('/', -1);
                const QString part =
                    QDir::cleanPath(target.startsWith('/') ? target : '/' + folder + target).mid(1);
                byType[type] = part;
                if (type == "worksheet")
                    sheets[attribute(reader, "Id")] = part;
            });
    }

    std::map<QString, QString> byType;
    std::map<QString, QString> sheets; ///< By id.
};

} // namespace

void forEachElement(const QByteArray& xml, const std::function<void(QXmlStreamReader&)>& visit) {
    QXmlStreamReader reader(xml);
    while (!xml.isEmpty() && !reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::StartElement)
            visit(reader);
    if (reader.hasError())
        throw Error("The workbook is damaged: {}", reader.errorString().toStdString());
}

std::string columnLetters(std::size_t column) {
    return (column >= 26 ? columnLetters(column / 26 - 1) : "") + static_cast<char>('A' + column % 26);
}

QString unescaped(const QString& text) {
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    return text.contains(u"_x") ? withoutEscapes(text, escape) : text;
}

QString takeString(QXmlStreamReader& reader) {
    QString text;
    for (int depth = 1; depth > 0 && !reader.atEnd();) {
        if (!reader.readNextStartElement())
            --depth;
        else if (reader.name() == u"t")
            text += reader.readElementText();
        else if (reader.name() == u"r")
            ++depth;
        else
            reader.skipCurrentElement();
    }
    return unescaped(text);
}

Workbook::Workbook(Archive& archive) {
    const QString path = Relationships(archive, "").byType["officeDocument"];
    Relationships parts(archive, path);
    std::vector<Sheet> hidden;
    forEachElement(archive.read(path), [&](QXmlStreamReader& reader) {
        const auto isSet = [&](const char* name) {
            return QStringList{"1", "true"}.contains(attribute(reader, name));
        };
        if (reader.name() == u"workbookPr")
            countsFrom1904 = isSet("date1904");
        if (reader.name() == u"calcPr")
            awaitsCalculation = isSet("fullCalcOnLoad");
        if (reader.name() == u"sheet" && parts.sheets.contains(attribute(reader, "id")))
            (attribute(reader, "state").endsWith("idden") ? hidden : sheets)
                .push_back({unescaped(attribute(reader, "name")), parts.sheets[attribute(reader, "id")]});
    });
    sheets.insert(sheets.end(), hidden.begin(), hidden.end());
    if (sheets.empty())
        throw Error("This zip file is not an XLSX workbook. Unpack it, or save the table as XLSX or CSV.");

    forEachElement(archive.read(parts.byType["sharedStrings"]), [&](QXmlStreamReader& reader) {
        if (reader.name() == u"si")
            strings.append(takeString(reader));
    });
    styles = stylesIn(archive.read(parts.byType["styles"]));
}

} // namespace fenceline
