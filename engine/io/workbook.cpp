#include "engine/io/workbook.h"

#include "engine/base/error.h"

#include <QRegularExpression>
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

std::vector<bool> dateStyles(const QByteArray& xml) {
    static const QRegularExpression literal(R"("[^"]*"|\\.|\[[^\]]*\])");
    static const QRegularExpression datePart("[dmyhs]", QRegularExpression::CaseInsensitiveOption);
    std::map<int, bool> customIsDate;
    std::vector<bool> styles;
    bool isInCellStyles = false;
    forEachElement(xml, [&](QXmlStreamReader& reader) {
        const int format = attribute(reader, "numFmtId").toInt();
        if (reader.name() == u"numFmt")
            customIsDate[format] = attribute(reader, "formatCode").remove(literal).contains(datePart);
        else if (reader.name().endsWith(u"Xfs"))
            isInCellStyles = reader.name() == u"cellXfs";
        else if (reader.name() == u"xf" && isInCellStyles)
            styles.push_back(customIsDate.contains(format)
                                 ? customIsDate[format]
                                 : (format >= 14 && format <= 22) || (format >= 45 && format <= 47));
    });
    return styles;
}

} // namespace

void forEachElement(const QByteArray& xml, const std::function<void(QXmlStreamReader&)>& visit) {
    QXmlStreamReader reader(xml);
    while (!xml.isEmpty() && !reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::StartElement)
            visit(reader);
    if (reader.hasError())
        throw Error("The workbook is damaged: {}", reader.errorString().toStdString());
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
    return text;
}

Workbook::Workbook(const Archive& archive) {
    std::map<QString, QString> paths;
    forEachElement(archive.read("xl/_rels/workbook.xml.rels"), [&](QXmlStreamReader& reader) {
        const QString target = attribute(reader, "Target");
        if (attribute(reader, "Type").endsWith("/worksheet"))
            paths[attribute(reader, "Id")] = target.startsWith('/') ? target.mid(1) : "xl/" + target;
    });
    std::vector<Sheet> hidden;
    forEachElement(archive.read("xl/workbook.xml"), [&](QXmlStreamReader& reader) {
        if (reader.name() == u"workbookPr")
            countsFrom1904 = QStringList{"1", "true"}.contains(attribute(reader, "date1904"));
        if (reader.name() == u"sheet" && paths.contains(attribute(reader, "id")))
            (attribute(reader, "state").endsWith("idden") ? hidden : sheets)
                .push_back({attribute(reader, "name"), paths[attribute(reader, "id")]});
    });
    sheets.insert(sheets.end(), hidden.begin(), hidden.end());
    if (sheets.empty())
        throw Error("This zip file is not an XLSX workbook. Unpack it, or save the table as XLSX or CSV.");

    forEachElement(archive.read("xl/sharedStrings.xml"), [&](QXmlStreamReader& reader) {
        if (reader.name() == u"si")
            strings.append(takeString(reader));
    });
    isDateStyle = dateStyles(archive.read("xl/styles.xml"));
}

} // namespace fenceline
