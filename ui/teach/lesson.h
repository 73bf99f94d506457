#pragma once

#include <QJsonObject>
#include <QStringList>

#include <vector>

namespace fenceline::ui {

/// docs/teaching.md describes the file, and so these fields.
struct LessonStep {
    QJsonObject scene;
    QString text;
    QString question;
    QString task;
    QJsonObject move;
    QJsonObject before;
    QJsonObject after;
    QString outcome;
};

struct Lesson {
    QString title;
    QString path; ///< Its tables lie beside it.
    std::vector<LessonStep> steps;
};

/// The lessons that come with Fenceline, then the user's own.
QStringList lessonFiles();

/// Throws Error, which names the step at fault.
Lesson readLesson(const QString& path);

} // namespace fenceline::ui
