#include "engine/base/error.h"
#include "engine/model/cell_index.h"
#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/read/solution_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <fmt/ranges.h>

#include <utility>

namespace fenceline {
namespace {

std::string valueText(const QJsonValue& value, bool isNested = false);

/// As a .dzn file has it: 2..4, {1,2,5} or {Red, Green}.
std::string setText(const QJsonArray& parts) {
    constexpr qint64 longestRun = 10'000;
    const auto isListed = [](const QJsonValue& part) {
        return part.isArray() && part[0].isDouble() && part[1].toDouble() - part[0].toDouble() < longestRun &&
               isWhole(part[0].toDouble()) && isWhole(part[1].toDouble()) &&
               std::abs(part[0].toDouble()) < 1e15;
    };
    const auto run = [](const QJsonValue& part) {
        return valueText(part.isArray() ? part[0] : part, true) + ".." +
               valueText(part.isArray() ? part[1] : part, true);
    };
    if (parts.size() == 1 && !parts[0].isObject())
        return run(parts[0]);
    std::vector<std::string> members;
    for (const QJsonValue part : parts) {
        if (!isListed(part))
            members.push_back(part.isArray() ? run(part) : valueText(part, true));
        for (qint64 member = part[0].toInteger(); isListed(part) && member <= part[1].toInteger(); ++member)
            members.push_back(std::to_string(member));
    }
    return fmt::format("{{{}}}", fmt::join(members, !parts.isEmpty() && parts[0].isObject() ? ", " : ","));
}

/// MiniZinc's sets and members of enumerations get the texts that they have in a .dzn file.
std::string objectText(const QJsonObject& object, bool isNested) {
    const QStringList keys = object.keys();
    if (keys == QStringList{"e"} && object["e"].isString()) {
        const std::string name = object["e"].toString().toStdString();
        const auto isPart = [](char each) { return isLetter(each) || isDigit(each) || each == '_'; };
        const bool isWord = !name.empty() && !isDigit(name[0]) && std::ranges::all_of(name, isPart);
        return isWord || !isNested ? name : '\'' + name + '\'';
    }
    if (keys == QStringList{"e", "i"})
        return fmt::format("to_enum({},{})", valueText(object["e"]), valueText(object["i"]));
    if (keys == QStringList{"c", "e"})
        return fmt::format("{}({})", valueText(object["c"]), valueText(object["e"], true));
    if (keys == QStringList{"set"} && object["set"].isArray())
        return setText(object["set"].toArray());
    return QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString();
}

std::string valueText(const QJsonValue& value, bool isNested) {
    if (value.isObject())
        return objectText(value.toObject(), isNested);
    if (value.isBool())
        return value.toBool() ? "1" : "0";
    // A whole number may have more digits than a double.
    if (value.isDouble())
        return value.toInteger() != 0 ? std::to_string(value.toInteger()) : numberText(value.toDouble());
    return value.toString().toStdString();
}

void addCells(const QJsonValue& value, CellName& name, SolutionTable::Solution& solution) {
    if (!value.isArray()) {
        solution.cells.emplace_back(name.indices.empty() ? name.array : name.text(), valueText(value));
        return;
    }
    if (name.indices.size() == mostDimensions)
        throw Error("'{}' has more than {} dimensions.", name.array, mostDimensions);
    name.indices.push_back(0);
    for (const QJsonValue each : value.toArray()) {
        ++name.indices.back();
        addCells(each, name, solution);
    }
    name.indices.pop_back();
}

/// Of a type that --json-stream has. A user's record may be too.
bool mayBeMessage(const QJsonValue& record) {
    static const QStringList types{"checker",    "comment", "error", "profiling", "progress", "solution",
                                   "statistics", "status",  "time",  "trace",     "warning"};
    return types.contains(record["type"].toString());
}

bool isSolutionMessage(const QJsonValue& record) {
    const QJsonValue output = record["output"];
    return record["type"] == "solution" && output.isObject() &&
           (record["sections"].isArray() || output["json"].isObject() || output["dzn"].isString() ||
            output["default"].isString());
}

/// Whether these are what MiniZinc says when it has no solution: an error, a status, or one of each.
bool tellOfFailure(std::span<const QJsonValue> records) {
    static const QStringList statuses{"UNSATISFIABLE", "UNBOUNDED", "UNSAT_OR_UNBOUNDED", "UNKNOWN", "ERROR"};
    std::array<std::size_t, 2> counts{};
    for (const QJsonValue& record : records) {
        const bool isError = record["type"] == "error";
        if (!isError && record["type"] != "status")
            continue;
        if (++counts.at(isError ? 0 : 1) > 1 ||
            !(isError ? record["what"].isString() : statuses.contains(record["status"].toString())))
            return false;
    }
    return counts[0] + counts[1] > 0;
}

class RecordReader {
public:
    explicit RecordReader(const SolutionTable::Sink& add) : add_(add) {}

    void take(const QJsonValue& record) {
        if (const QJsonValue list = record.isArray() ? record : record["solutions"]; list[0].isObject()) {
            for (const QJsonValue each : list.toArray())
                take(each);
            return;
        }
        if (kind_ == Kind::Open && !mayBeMessage(record))
            settle(Kind::Rows);
        else if (kind_ == Kind::Open && isSolutionMessage(record))
            settle(Kind::Messages);
        if (kind_ == Kind::Open)
            waiting_.push_back(record);
        else if (kind_ == Kind::Rows)
            addRow(record);
        else
            takeMessage(record);
    }

    void finish() { settle(tellOfFailure(waiting_) ? Kind::Messages : Kind::Rows); }

private:
    enum class Kind : std::uint8_t { Open, Rows, Messages };

    void settle(Kind kind) {
        kind_ = kind;
        for (const QJsonValue& record : std::exchange(waiting_, {}))
            take(record);
    }

    void addRow(const QJsonValue& record) const {
        SolutionTable::Solution solution;
        const QJsonObject object = record.toObject();
        for (auto entry = object.begin(); entry != object.end(); ++entry) {
            CellName name{entry.key().toStdString()};
            addCells(entry.value(), name, solution);
        }
        add_(solution);
    }

    void takeMessage(const QJsonValue& message) const {
        const QJsonValue output = message["output"];
        const QString status = message["status"].toString();
        if (message["type"] == "solution" && output["json"].isObject())
            addRow(output["json"]);
        else if (message["type"] == "solution")
            readSolutions(output["dzn"].toString(output["default"].toString()).toStdString(), add_);
        else if (message["type"] == "error")
            add_({.note = fmt::format("MiniZinc stopped with an error: {}: {}.", valueText(message["what"]),
                                      oneLine(valueText(message["message"])))});
        else if (message["type"] == "status" && !status.contains("SOLUTION"))
            add_({.note = fmt::format("MiniZinc ended with the status {}.", excerpt(status.toStdString()))});
    }

    const SolutionTable::Sink& add_;
    Kind kind_ = Kind::Open;
    std::vector<QJsonValue> waiting_;
};

} // namespace

void readJsonRecords(std::string_view text, const SolutionTable::Sink& add) {
    QJsonParseError error;
    const auto parsed = [&](std::size_t length) {
        return QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), static_cast<qsizetype>(length)),
                                       &error);
    };
    RecordReader reader(add);
    while (!text.empty()) {
        QJsonDocument document = parsed(text.size());
        const std::size_t length = error.error == QJsonParseError::GarbageAtEnd ? error.offset : text.size();
        if (length < text.size())
            document = parsed(length);
        if (document.isNull())
            throw Error("This JSON cannot be read: {}, near '{}'.", error.errorString().toStdString(),
                        excerpt(text.substr(std::min<std::size_t>(error.offset, text.size()))));
        reader.take(document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object()));
        text.remove_prefix(length);
    }
    reader.finish();
}

} // namespace fenceline
