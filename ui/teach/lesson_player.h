#pragma once

#include "ui/teach/lesson.h"

#include <QObject>

#include <optional>

namespace fenceline {
struct OptionSpec;
}

namespace fenceline::ui {

class Document;
class Timeline;

/// Sets each step's scene in the document, and sees when the student has brought about its outcome.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    LessonPlayer(Document& document, Timeline& timeline, QObject* parent);

    // These replace the document.
    void start(Lesson lesson);
    void goTo(std::size_t step);
    void end();

    /// Null when there is none.
    const Lesson* lesson() const { return lesson_ ? &*lesson_ : nullptr; }
    std::size_t index() const { return index_; }
    const LessonStep& step() const { return lesson_->steps[index_]; }
    /// The option that the step is about, if any.
    const OptionSpec* option() const;

    /// The scene's own run has ended.
    bool isReady() const { return isReady_; }
    bool isSolved() const { return isSolved_; }
    /// Makes the student's move.
    void demonstrate();

Q_SIGNALS:
    /// A lesson began or ended, or went to another step.
    void stepChanged();
    void progressChanged();

private:
    void setScene();
    void judge();
    /// The line whose text holds this.
    std::optional<std::size_t> lineReading(const QString& text) const;

    Document& document_;
    Timeline& timeline_;
    std::optional<Lesson> lesson_;
    std::size_t index_ = 0;
    bool isSetting_ = false;
    bool isReady_ = false;
    bool isSolved_ = false;
};

} // namespace fenceline::ui
