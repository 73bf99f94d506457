#pragma once

#include "engine/report/typeset.h"

#include <QString>

#include <span>
#include <string>

namespace fenceline::ui {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

inline QString capitalised(std::string_view word) {
    return qt(word).left(1).toUpper() + qt(word).mid(1);
}

inline QString joined(std::span<const std::string> parts, QChar separator) {
    QString text;
    for (const std::string& part : parts)
        text += (text.isEmpty() ? QString() : separator) + qt(part);
    return text;
}

/// For tooltips and chart titles, which would take the user's text for markup.
inline QString literalHtml(const QString& text) {
    return "<span>" + text.toHtmlEscaped().replace('\n', "<br>") + "</span>";
}

} // namespace fenceline::ui
