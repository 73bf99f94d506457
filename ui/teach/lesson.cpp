#include "ui/teach/lesson.h"

#include "engine/base/error.h"
#include "engine/read/file.h"
#include "ui/teach/measures.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStandardPaths>
#include <fmt/ranges.h>

namespace fenceline::ui {
namespace {

void requireKeysAmong(const QJsonObject& object, const QStringList& known) {
    for (const QString& key : object.keys())
        if (!known.contains(key))
            throw Error("'{}' is not one of {}.", key.toStdString(), known.join(", ").toStdString());
}

QJsonObject rangesIn(const QJsonValue& value) {
    QJsonObject ranges = value.toObject();
    requireKeysAmong(ranges, measureNames());
    for (const QString& name : ranges.keys())
        if (ranges.value(name).toArray().size() != 2)
            throw Error("'{}' needs a lowest and a highest value, such as [0, 5].", name.toStdString());
    return ranges;
}

QJsonObject moveIn(const QJsonValue& value) {
    requireKeysAmong(value.toObject(), {"option", "weight", "to", "type", "drag", "select", "rewind"});
    return value.toObject();
}

QString proseIn(const QJsonValue& value) {
    lessonHtml(value.toString());
    return value.toString();
}

std::vector<Remark> remarksIn(const QJsonValue& list) {
    std::vector<Remark> remarks;
    for (const QJsonValue entry : list.toArray()) {
        requireKeysAmong(entry.toObject(), {"text", "when", "example"});
        remarks.push_back({proseIn(entry["text"]), rangesIn(entry["when"]), moveIn(entry["example"])});
    }
    return remarks;
}

QColor colourOf(PlotPart thing) {
    switch (thing) {
    case PlotPart::Pull1: return colours::lossTerm(0);
    case PlotPart::Pull2:
    case PlotPart::Border: return colours::lossTerm(1);
    case PlotPart::Pull3:
    case PlotPart::Anchor: return colours::lossTerm(2);
    case PlotPart::Outside: return colours::violation();
    default: return colours::text();
    }
}

LessonStep stepIn(const QJsonObject& entry) {
    requireKeysAmong(entry, {"scene", "text", "question", "guesses", "task", "move", "before", "after",
                             "hints", "outcome"});
    LessonStep step{entry["scene"].toObject(),   proseIn(entry["text"]),   proseIn(entry["question"]),
                    remarksIn(entry["guesses"]), proseIn(entry["task"]),   moveIn(entry["move"]),
                    rangesIn(entry["before"]),   rangesIn(entry["after"]), remarksIn(entry["hints"]),
                    proseIn(entry["outcome"])};
    requireKeysAmong(step.scene, {"sample", "table", "where", "rows", "options", "only", "start", "line",
                                  "alone", "panel", "list", "truth", "axes", "learned"});
    if (step.move.isEmpty() || step.after.isEmpty())
        throw Error("It needs a 'move', and what holds 'after' it.");
    return step;
}

} // namespace

std::optional<PlotPart> plotPartNamed(const QString& name) {
    const auto* found = std::ranges::find(thingNames, name.toStdString());
    return found == thingNames.end() ? std::nullopt
                                     : std::optional(static_cast<PlotPart>(found - thingNames.begin()));
}

QString lessonHtml(const QString& text) {
    static const QRegularExpression link(R"(\[([^\[\]]+)\]\((\w+)\))");
    QString html = literalHtml(text);
    for (const QRegularExpressionMatch& match : link.globalMatch(QString(html))) {
        const std::optional<PlotPart> thing = plotPartNamed(match.captured(2));
        if (!thing)
            throw Error("'{}' is not one of {}.", match.captured(2).toStdString(),
                        fmt::join(thingNames, ", "));
        html.replace(match.captured(),
                     QString("<a href='%1' style='color:%2'>%3</a>")
                         .arg(match.captured(2), colourOf(*thing).name(), match.captured(1)));
    }
    return html;
}

QStringList lessonFiles() {
    QStringList paths;
    for (const QString& folder :
         {QString(":"), QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)})
        for (const QFileInfo& file :
             QDir(folder + "/lessons").entryInfoList({"*.json"}, QDir::Files, QDir::Name))
            paths.append(file.filePath());
    return paths;
}

Lesson readLesson(const QString& path) {
    const QFileInfo info(path);
    const InputFile file(path.toStdString());
    QJsonParseError error;
    const QJsonDocument json =
        QJsonDocument::fromJson(QByteArray(file.bytes().data(), std::ssize(file.bytes())), &error);
    if (error.error != QJsonParseError::NoError)
        throw Error("{} is not JSON: {} at byte {}.", info.fileName().toStdString(),
                    error.errorString().toStdString(), error.offset);
    Lesson lesson{json["title"].toString(info.completeBaseName()), path};
    for (const QJsonValue entry : json["steps"].toArray()) {
        try {
            lesson.steps.push_back(stepIn(entry.toObject()));
        } catch (const Error& mistake) {
            throw Error("{}, step {}: {}", info.fileName().toStdString(), lesson.steps.size() + 1,
                        mistake.what());
        }
    }
    if (lesson.steps.empty())
        throw Error("{} has no steps.", info.fileName().toStdString());
    return lesson;
}

} // namespace fenceline::ui
