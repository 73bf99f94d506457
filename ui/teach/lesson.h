#pragma once

#include "ui/document/plot_part.h"

#include <QJsonObject>
#include <QStringList>

#include <optional>
#include <vector>

namespace fenceline::ui {

/// Words that apply when some measures lie within their ranges.
struct Remark {
    QString text;
    QJsonObject when;
    QJsonObject example; ///< Of a hint: a wrong move that calls for it.
};

/// docs/teaching.md describes the file, and so these fields.
struct LessonStep {
    QJsonObject scene;
    QString text;
    QString question;
    std::vector<Remark> guesses;
    QString task;
    QJsonObject move;
    QJsonObject before;
    QJsonObject after;
    std::vector<Remark> hints;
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

/// Makes a link of each [word](thing). Throws Error for an unknown thing.
QString lessonHtml(const QString& text);
std::optional<PlotPart> plotPartNamed(const QString& name);

} // namespace fenceline::ui
