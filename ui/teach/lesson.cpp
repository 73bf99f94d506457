#include "ui/teach/lesson.h"

#include "engine/base/error.h"
#include "engine/io/file.h"
#include "ui/teach/measures.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>

namespace fenceline::ui {
namespace {

void requireKeysAmong(const QJsonObject& object, const QStringList& known) {
    for (const QString& key : object.keys())
        if (!known.contains(key))
            throw Error("'{}' is not one of {}.", key.toStdString(), known.join(", ").toStdString());
}

LessonStep stepIn(const QJsonObject& entry) {
    requireKeysAmong(entry, {"scene", "text", "question", "task", "move", "before", "after", "outcome"});
    LessonStep step{entry["scene"].toObject(), entry["text"].toString(),   entry["question"].toString(),
                    entry["task"].toString(),  entry["move"].toObject(),   entry["before"].toObject(),
                    entry["after"].toObject(), entry["outcome"].toString()};
    requireKeysAmong(step.scene, {"sample", "table", "where", "rows", "options", "only", "line", "panel",
                                  "truth", "axes", "learned"});
    requireKeysAmong(step.move, {"option", "to", "type", "drag", "select", "rewind"});
    for (const QJsonObject& ranges : {step.before, step.after}) {
        requireKeysAmong(ranges, measureNames());
        for (const QString& name : ranges.keys())
            if (ranges[name].toArray().size() != 2)
                throw Error("'{}' needs a lowest and a highest value, such as [0, 5].", name.toStdString());
    }
    if (step.move.isEmpty() || step.after.isEmpty())
        throw Error("It needs a 'move', and what holds 'after' it.");
    return step;
}

} // namespace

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
