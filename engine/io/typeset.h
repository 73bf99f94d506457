#pragma once

#include <QString>

namespace fenceline {

/// A constraint's text with the signs of print.
inline QString typeset(QString text) {
    return text.replace(" <= ", " ≤ ").replace(" >= ", " ≥ ").replace(" != ", " ≠ ").replace(" - ", " − ");
}

inline std::string typesetText(std::string_view text) {
    return typeset(QString::fromUtf8(text.data(), std::ssize(text))).toStdString();
}

} // namespace fenceline
