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

/// For a value that is stored in one piece. Specialise it with static write() and read() like those below.
template <typename Value>
struct Packed {};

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

/// As bytes, since the text of a cell in format 2 need not be valid UTF-8.
template <>
struct Packed<std::string> {
    static QCborValue write(const std::string& text) { return QByteArray::fromStdString(text); }
    static void read(const QCborValue& stored, std::string& text) {
        require(stored.isByteArray());
        text = stored.toByteArray().toStdString();
    }
};

/// The bits of each item, least byte first.
template <typename Item, typename Bits>
struct PackedItems {
    static_assert(sizeof(Item) == sizeof(Bits) && std::is_trivially_copyable_v<Item>);

    static QCborValue write(const std::vector<Item>& items) {
        QByteArray bytes(items.size() * sizeof(Item), Qt::Uninitialized);
        if (!items.empty())
            qToLittleEndian<Bits>(items.data(), std::ssize(items), bytes.data());
        return bytes;
    }
    static void read(const QCborValue& stored, std::vector<Item>& items) {
        require(stored.isByteArray());
        const QByteArray bytes = stored.toByteArray();
        items.resize(bytes.size() / sizeof(Item));
        if (!items.empty())
            qFromLittleEndian<Bits>(bytes.constData(), std::ssize(items), items.data());
    }
};

template <>
struct Packed<std::vector<double>> : PackedItems<double, quint64> {};
template <>
struct Packed<std::vector<std::uint32_t>> : PackedItems<std::uint32_t, quint32> {};

template <typename Value>
QCborValue writeFields(const Value& value);
template <typename Value>
void readFields(const QCborValue& stored, Value& value);

template <typename Value>
QCborValue write(const Value& value) {
    if constexpr (requires { Packed<Value>::write(value); }) {
        return Packed<Value>::write(value);
    } else if constexpr (std::is_floating_point_v<Value>) {
        return value;
    } else if constexpr (Number<Value>) {
        return static_cast<qint64>(value);
    } else if constexpr (Optional<Value> || Shared<Value>) {
        return value ? write(*value) : QCborValue(nullptr);
    } else if constexpr (List<Value>) {
        QCborArray array;
        for (const auto& each : value)
            array.append(write(each));
        return array;
    } else {
        return writeFields(value);
    }
}

template <typename Value>
void read(const QCborValue& stored, Value& value) {
    if constexpr (requires { Packed<Value>::read(stored, value); }) {
        Packed<Value>::read(stored, value);
    } else if constexpr (std::is_floating_point_v<Value>) {
        require(stored.isDouble() || stored.isInteger());
        value = stored.toDouble();
    } else if constexpr (Number<Value>) {
        require(stored.isInteger() && stored.toInteger() >= -1); // Only a size that means "none" is negative.
        value = static_cast<Value>(stored.toInteger());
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
        readFields(stored, value);
    }
}

template <typename Value>
QCborValue writeFields(const Value& value) {
    QCborMap map;
    const auto visit = [&](const char* name, const auto& field, bool /*isLater*/ = false) {
        map.insert(QLatin1String(name), write(field));
    };
    Fields<Value>::of(visit, value);
    return map;
}

template <typename Value>
void readFields(const QCborValue& stored, Value& value) {
    require(stored.isMap());
    const auto visit = [&](const char* name, auto& field, bool isLater = false) {
        if (const QCborValue entry = stored[QLatin1String(name)]; !isLater || !entry.isUndefined())
            read(entry, field);
    };
    Fields<Value>::of(visit, value);
}

} // namespace fenceline::cbor
