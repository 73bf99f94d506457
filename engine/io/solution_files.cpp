#include "engine/io/solution_files.h"

#include "engine/base/error.h"
#include "engine/base/stop.h"
#include "engine/data/limits.h"
#include "engine/model/cell_index.h"
#include "engine/model/number.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <fmt/format.h>

namespace fenceline {
namespace {

using Solution = SolutionTable::Solution;

constexpr std::string_view solutionEnd = "----------";

void addCells(const QJsonValue& value, CellName& name, Solution& solution) {
    if (value.isArray()) {
        if (name.indices.size() == mostDimensions)
            throw Error("'{}' has more than {} dimensions.", name.array, mostDimensions);
        name.indices.push_back(0);
        for (const QJsonValue each : value.toArray()) {
            ++name.indices.back();
            addCells(each, name, solution);
        }
        name.indices.pop_back();
        return;
    }
    // A member of an enumeration is {"e": "night"}. A set stays as its text.
    const QJsonValue plain = value["e"].isUndefined() || value["c"].isString() ? value : value["e"];
    std::string text = plain.isObject()
                           ? QJsonDocument(plain.toObject()).toJson(QJsonDocument::Compact).toStdString()
                           : plain.toString().toStdString();
    if (plain.isDouble() || plain.isBool())
        text = numberText(plain.toBool() ? 1 : plain.toDouble());
    solution.emplace_back(name.indices.empty() ? name.array : name.text(), std::move(text));
}

using Sink = std::function<void(const Solution&)>;

void readPart(std::string_view text, const Sink& add);

void readJson(const QJsonValue& value, const Sink& add) {
    if (const QJsonValue list = value.isArray() ? value : value["solutions"]; list[0].isObject()) {
        for (const QJsonValue each : list.toArray())
            readJson(each, add);
    } else if (value["type"] == "solution" && value["output"].isObject()) { // From --json-stream.
        const QJsonValue output = value["output"];
        if (output["json"].isObject())
            readJson(output["json"], add);
        else
            readPart(output["dzn"].toString(output["default"].toString()).toStdString(), add);
    } else if (!QStringList{"status", "statistics", "warning", "comment", "time"}.contains(
                   value["type"].toString())) {
        Solution solution;
        const QJsonObject object = value.toObject();
        for (auto entry = object.begin(); entry != object.end(); ++entry) {
            CellName name{entry.key().toStdString()};
            addCells(entry.value(), name, solution);
        }
        add(solution);
    }
}

/// One solution, or JSON values one after another.
void readPart(std::string_view text, const Sink& add) {
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos || (text[start] != '{' && text[start] != '['))
        return add(readDzn(text));
    QJsonParseError error;
    const auto parsed = [&](std::size_t length) {
        return QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), static_cast<qsizetype>(length)),
                                       &error);
    };
    while (!text.empty()) {
        QJsonDocument document = parsed(text.size());
        const std::size_t length = error.error == QJsonParseError::GarbageAtEnd ? error.offset : text.size();
        if (length < text.size())
            document = parsed(length);
        if (document.isNull())
            throw Error("This JSON cannot be read: {}, near '{}'.", error.errorString().toStdString(),
                        excerpt(text.substr(std::min<std::size_t>(error.offset, text.size()))));
        readJson(document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object()), add);
        text.remove_prefix(length);
    }
}

} // namespace

bool SolutionTable::recognises(std::string_view text) {
    static const QRegularExpression start(
        R"(\A(?:\s|%[^\n]*+|/\*.*?\*/)*+(?:(?:\[\s*)?\{\s*"|[A-Za-z_]\w*\s*=\s*(?:\[|array\d|[^;,\n=]+;\s*(?:\n|%|[A-Za-z_]\w*\s*=))|=====[A-Z]))",
        QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression end(R"(\n-{10}\s*(={10}\s*)?\z)");
    const auto latin = [](std::string_view part) { return QString::fromLatin1(QByteArrayView(part)); };
    return latin(text.substr(0, 1 << 16)).contains(start) ||
           latin(text.substr(text.size() - std::min<std::size_t>(text.size(), 64))).contains(end);
}

void SolutionTable::read(std::string_view text) {
    std::string part;
    const bool isStream = text.find(solutionEnd) != std::string_view::npos;
    const auto finish = [&] {
        try {
            readPart(part, std::bind_front(&SolutionTable::add, this));
        } catch (const Error& error) {
            throw Error("Solution {}: {}{}", rows_ + 1, error.what(),
                        text.empty() && isStream ? " The stream seems to be cut off there." : "");
        }
        part.clear();
    };
    for (std::size_t end = 0; !text.empty(); text.remove_prefix(end)) {
        end = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
        if (text.starts_with(solutionEnd))
            finish();
        else if (!text.starts_with("=====") && !text.starts_with('%'))
            part += text.substr(0, end);
    }
    finish();
}

void SolutionTable::add(const Solution& solution) {
    if (solution.empty())
        return;
    stopIfAsked();
    requireWithinLimits(rows_ + 1, std::max(solution.size(), columns_.size()));
    std::size_t cells = 0;
    for (std::size_t place = 0; const auto& [name, text] : solution) {
        if (place >= columns_.size() || columns_[place].name != name)
            place = places_.emplace(name, columns_.size()).first->second;
        if (place == columns_.size() && rows_ > 0 && name.ends_with(']'))
            throw Error("It has {}, which the first lacks. Solutions must be of one size.", name);
        if (place == columns_.size())
            columns_.push_back({.name = name});
        Column& column = columns_[place++];
        if (column.values.size() > rows_)
            throw Error("It gives {} twice. Put a line of {} between solutions.", name, solutionEnd);
        column.values.resize(rows_, NAN);
        column.values.push_back(parseNumber(text).value_or(NAN));
        if (std::isnan(column.values.back()) && !text.empty())
            column.texts.add(rows_, text);
        ++cells;
    }
    ++rows_;
    for (const Column& column : cells < columns_.size() ? std::span(columns_) : std::span<Column>())
        if (column.values.size() < rows_ && column.name.ends_with(']')) {
            --rows_;
            throw Error("It lacks {}, which the first has. Solutions must be of one size.", column.name);
        }
}

Table SolutionTable::table() && {
    if (rows_ == 0)
        throw Error("There is no solution in it.");
    for (Column& column : columns_)
        column.values.resize(rows_, NAN);
    return makeTable(std::move(columns_));
}

} // namespace fenceline
