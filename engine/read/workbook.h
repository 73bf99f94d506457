#pragma once

#include "engine/read/archive.h"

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

    /// What a number format means for reading the cell.
    struct Style {
        enum class Shows : std::uint8_t { Number, Date, Time };

        Shows shows = Shows::Number;
        qsizetype digits = 0; ///< Zeros fill a whole number out to this many.
    };

    /// Throws Error if the archive is no workbook.
    explicit Workbook(Archive& archive);

    std::vector<Sheet> sheets; ///< Hidden ones come last.
    QStringList strings;
    std::vector<Style> styles;
    bool countsFrom1904 = false;
    bool awaitsCalculation = false; ///< The program that wrote it may not have worked out its formulas.
};

/// Calls `visit` at the start of each element. Throws Error if the XML is not well formed.
void forEachElement(const QByteArray& xml, const std::function<void(QXmlStreamReader&)>& visit);

/// A, B, ..., Z, AA, AB, ... for a column from 0.
std::string columnLetters(std::size_t column);

/// Turns the likes of _x000D_ into their characters.
QString unescaped(const QString& text);

/// Reads the text of a string element, in all its runs but without its phonetic guide.
QString takeString(QXmlStreamReader& reader);

} // namespace fenceline
