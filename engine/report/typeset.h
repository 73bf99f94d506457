#pragma once

#include <QString>

namespace fenceline {

/// A constraint's text with the signs of print. Names and labels in quotes stay as they are.
QString typeset(const QString& text);

inline std::string typesetText(std::string_view text) {
    return typeset(QString::fromUtf8(text.data(), std::ssize(text))).toStdString();
}

} // namespace fenceline
