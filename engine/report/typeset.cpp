#include "engine/report/typeset.h"

#include <QHash>
#include <QRegularExpression>

namespace fenceline {

QString typeset(const QString& text) {
    static const QRegularExpression part(
        R"("[^"]*"|(?<!\w)'[^']*'(?!\w)|(?<= )[<>!]=(?= )|(?<![^ (\[{])-(?!-)|(?<=\S)\*(?=\S)|\^[234](?![\d.]))");
    static const QHash<QString, QString> signs{{"<=", "≤"}, {">=", "≥"}, {"!=", "≠"}, {"-", "−"},
                                               {"*", "·"},  {"^2", "²"}, {"^3", "³"}, {"^4", "⁴"}};
    QString printed;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : part.globalMatch(text)) {
        printed +=
            text.mid(done, match.capturedStart() - done) + signs.value(match.captured(), match.captured());
        done = match.capturedEnd();
    }
    return printed + text.mid(done);
}

} // namespace fenceline
