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

    /// Whether the step needs the list of constraints.
    bool needsList() const;

    /// The student's prediction, among the step's guesses.
    void guess(std::size_t choice);
    std::optional<std::size_t> guessed() const { return guess_; }
    /// What is shown can be judged.
    bool isStill() const;
    bool isSolved() const { return isSolved_; }
    /// Empty until it is solved.
    QString outcome() const;
    /// Empty unless a try was wrong, or the run is waiting.
    const QString& hint() const { return hint_; }
    /// Makes the student's move.
    void demonstrate();

Q_SIGNALS:
    /// A lesson is about to set its first scene.
    void starting();
    /// A lesson began or ended, or went to another step.
    void stepChanged();
    void progressChanged();

private:
    void judge();
    bool hasTried() const;
    QString hintNow() const;

    Document& document_;
    Timeline& timeline_;
    std::optional<Lesson> lesson_;
    std::size_t index_ = 0;
    bool isSetting_ = false;
    bool isMoveOwed_ = false;
    bool isSolved_ = false;
    std::optional<std::size_t> guess_;
    std::size_t truth_ = 0; ///< The guess that the measures bear out.
    QString outcome_;
    QString hint_;
};

} // namespace fenceline::ui
