#pragma once

#include <QRegularExpression>

namespace fenceline {

/// Puts a character in place of each match. The first capture is that character, or its code in hexadecimal.
inline QString withoutEscapes(const QString& text, const QRegularExpression& escape) {
    QString plain;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(text)) {
        const QString code = match.captured(1);
        plain += text.mid(end, match.capturedStart() - end);
        plain += code.size() == 1 ? code[0] : QChar(code.toUShort(nullptr, 16));
        end = match.capturedEnd();
    }
    return plain + text.mid(end);
}

} // namespace fenceline
