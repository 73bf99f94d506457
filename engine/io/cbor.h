#pragma once

#include "engine/base/error.h"

#include <QCborArray>
#include <QCborMap>
#include <QtEndian>

#include <memory>
#include <optional>
#include <set>
#include <vector>

// Turns structs into CBOR and back. Each names its fields once, so writing and reading cannot drift apart.

namespace fenceline::cbor {

/// Names the fields of a struct. Specialise it with: static void of(auto& visit, auto& value).
template <typename Struct>
struct Fields;

/// Marks a field that the files of an earlier version lack. It then keeps its default.
inline constexpr bool addedLater = true;

template <typename Value>
concept Number = std::is_arithmetic_v<Value> || std::is_enum_v<Value>;
template <typename Value>
concept List = std::is_same_v<Value, std::vector<typename Value::value_type>> ||
    std::is_same_v<Value, std::set<typename Value::value_type>>;
template <typename Value>
concept Optional = std::is_same_v<Value, std::optional<typename Value::value_type>>;

template <typename Value>
concept Shared =
    std::is_same_v<Value, std::shared_ptr<const std::remove_const_t<typename Value::element_type>>>;

inline void require(bool isWhole) {
    if (!isWhole)
        throw Error("The project file is cut short or damaged.");
}

template <typename Value>
QCborValue write(const Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
        return value;
    } else if constexpr (Number<Value>) {
        return static_cast<qint64>(value);
    } else if constexpr (std::is_same_v<Value, std::string>) {
        return QByteArray::fromStdString(value); // As bytes, since a cell's text need not be valid UTF-8.
    } else if constexpr (std::is_same_v<Value, std::vector<double>>) {
        QByteArray bytes(std::ssize(value) * 8, Qt::Uninitialized);
        qToLittleEndian<quint64>(value.data(), std::ssize(value), bytes.data());
        return bytes;
    } else if constexpr (Optional<Value> || Shared<Value>) {
        return value ? write(*value) : QCborValue(nullptr);
    } else if constexpr (List<Value>) {
        QCborArray array;
        for (const auto& each : value)
            array.append(write(each));
        return array;
    } else {
        QCborMap map;
        const auto visit = [&](const char* name, const auto& field, bool /*isLater*/ = false) {
            map.insert(QLatin1String(name), write(field));
        };
        Fields<Value>::of(visit, value);
        return map;
    }
}

template <typename Value>
void read(const QCborValue& stored, Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
        require(stored.isDouble() || stored.isInteger());
        value = stored.toDouble();
    } else if constexpr (Number<Value>) {
        require(stored.isInteger() && stored.toInteger() >= -1); // Only a size that means "none" is negative.
        value = static_cast<Value>(stored.toInteger());
    } else if constexpr (std::is_same_v<Value, std::string>) {
        require(stored.isByteArray());
        value = stored.toByteArray().toStdString();
    } else if constexpr (std::is_same_v<Value, std::vector<double>>) {
        require(stored.isByteArray());
        const QByteArray bytes = stored.toByteArray();
        value.resize(bytes.size() / 8);
        if (!value.empty())
            qFromLittleEndian<quint64>(bytes.constData(), std::ssize(value), value.data());
    } else if constexpr (Optional<Value>) {
        if (!stored.isNull())
            read(stored, value.emplace());
    } else if constexpr (Shared<Value>) {
        if (!stored.isNull()) {
            auto made = std::make_shared<std::remove_const_t<typename Value::element_type>>();
            read(stored, *made);
            value = std::move(made);
        }
    } else if constexpr (List<Value>) {
        require(stored.isArray());
        for (const QCborValue each : stored.toArray()) {
            typename Value::value_type element{};
            read(each, element);
            value.insert(value.end(), std::move(element));
        }
    } else {
        require(stored.isMap());
        const auto visit = [&](const char* name, auto& field, bool isLater = false) {
            if (const QCborValue entry = stored[QLatin1String(name)]; !isLater || !entry.isUndefined())
                read(entry, field);
        };
        Fields<Value>::of(visit, value);
    }
}

} // namespace fenceline::cbor
