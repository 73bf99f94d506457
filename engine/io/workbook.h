#pragma once

#include "engine/io/archive.h"

#include <QStringList>

#include <functional>
#include <vector>

class QXmlStreamReader;

namespace fenceline {

/// What the sheets of an XLSX file share.
struct Workbook {
    struct Sheet {
        QString name;
        QString path;
    };

    /// Throws Error if the archive is no workbook.
    explicit Workbook(const Archive& archive);

    std::vector<Sheet> sheets; ///< Hidden ones come last.
    QStringList strings;
    std::vector<bool> isDateStyle;
    bool countsFrom1904 = false;
};

/// Calls `visit` at the start of each element. Throws Error if the XML is not well formed.
void forEachElement(const QByteArray& xml, const std::function<void(QXmlStreamReader&)>& visit);

/// Reads the text of a string element, in all its runs but without its phonetic guide.
QString takeString(QXmlStreamReader& reader);

} // namespace fenceline
