#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <span>
#include <string>

namespace fenceline {

inline QJsonValue toJson(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

inline QJsonValue toJson(std::size_t count) {
    return static_cast<qint64>(count);
}

inline QJsonValue toJson(double number) {
    return number;
}

template <typename Value>
QJsonArray toJson(const std::vector<Value>& values) {
    QJsonArray array;
    for (const Value& value : values)
        array.append(toJson(value));
    return array;
}

inline std::string jsonText(const QJsonObject& object) {
    return QJsonDocument(object).toJson().toStdString();
}

} // namespace fenceline
