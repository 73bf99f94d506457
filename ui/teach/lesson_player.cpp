#include "ui/teach/lesson_player.h"

#include "engine/samples/samples.h"
#include "ui/document/document.h"
#include "ui/teach/lesson_scene.h"
#include "ui/teach/measures.h"

#include <QScopedValueRollback>

namespace fenceline::ui {

LessonPlayer::LessonPlayer(Document& document, Timeline& timeline, QObject* parent)
    : QObject(parent), document_(document), timeline_(timeline) {
    connect(&document, &Document::resultChanged, this, &LessonPlayer::judge);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &LessonPlayer::judge);
    connect(&document.focus(), &Focus::linesChanged, this, &LessonPlayer::judge);
    connect(&document.learning(), &Learning::statusChanged, this, &LessonPlayer::judge, Qt::QueuedConnection);
    connect(&document.learning(), &Learning::advanced, this, [this] {
        if (document_.learning().isPaused())
            judge();
    });
    connect(&document, &Document::opened, this, [this] {
        if (lesson_ && !isSetting_) {
            lesson_.reset();
            Q_EMIT stepChanged();
        }
    });
}

void LessonPlayer::start(Lesson lesson) {
    Q_EMIT starting();
    lesson_ = std::move(lesson);
    goTo(0);
}

void LessonPlayer::goTo(std::size_t step) {
    index_ = step;
    guess_.reset();
    isSolved_ = false;
    isMoveOwed_ = false;
    hint_.clear();
    const bool isSet = document_.attempt([this] {
        const QScopedValueRollback setting(isSetting_, true);
        option();
        setScene(document_, *lesson_, this->step().scene);
        return QString();
    });
    if (!isSet)
        lesson_.reset();
    Q_EMIT stepChanged();
    judge();
}

void LessonPlayer::end() {
    const Source source = sampleSource(samples().front());
    document_.adopt(source, source.read({}));
}

const OptionSpec* LessonPlayer::option() const {
    return step().move.contains("option") ? &findOption(step().move["option"].toString().toStdString())
                                          : nullptr;
}

bool LessonPlayer::needsList() const {
    return step().move.contains("type") || step().move.contains("select") || step().scene["list"].toBool();
}

void LessonPlayer::guess(std::size_t choice) {
    guess_ = choice;
    Q_EMIT progressChanged();
}

bool LessonPlayer::isStill() const {
    // What a setting does shows only at the end of the run.
    const bool isHeld =
        document_.isRewound() || (document_.learning().isPaused() && document_.snapshot() != nullptr);
    return step().move.contains("weight") || step().move.contains("rewind")
               ? isHeld || document_.result() != nullptr
               : document_.result() != nullptr;
}

bool LessonPlayer::hasTried() const {
    if (step().move.contains("select"))
        return document_.focus().line().has_value();
    return step().move.contains("rewind") ? document_.isRewound() : document_.undoStack().index() > 0;
}

QString LessonPlayer::hintNow() const {
    if (!isStill())
        return document_.learning().isPaused() || document_.isRewound()
                   ? tr("The run is paused. Space lets it go on.")
                   : QString();
    if (isSolved_ || !hasTried())
        return {};
    for (const Remark& hint : step().hints)
        if (measuresAreWithin(document_, hint.when))
            return withMeasures(hint.text, document_);
    return tr("That is not it yet. Try again, or press Show Me.");
}

void LessonPlayer::judge() {
    if (!lesson_ || isSetting_)
        return;
    if (isMoveOwed_ && document_.result() != nullptr)
        QMetaObject::invokeMethod(
            this,
            [this] {
                if (std::exchange(isMoveOwed_, false) && lesson_)
                    demonstrate();
            },
            Qt::QueuedConnection);
    const QJsonValue wanted = step().move["select"];
    // Looking back does not take an answer away.
    if (!isSolved_ || !document_.isRewound()) {
        isSolved_ = isStill() && hasTried() &&
                    (wanted.isUndefined() ||
                     document_.focus().line() == findingThatReads(document_, wanted.toString())) &&
                    measuresAreWithin(document_, step().after);
        outcome_ = isSolved_ ? withMeasures(step().outcome, document_) : QString();
        truth_ = std::ranges::find_if(step().guesses,
                                      [this](const Remark& each) {
                                          return isSolved_ && measuresAreWithin(document_, each.when);
                                      }) -
                 step().guesses.begin();
    }
    hint_ = isSolved_ ? QString() : hintNow();
    Q_EMIT progressChanged();
}

QString LessonPlayer::outcome() const {
    if (!isSolved_ || !guess_)
        return outcome_;
    return (*guess_ == truth_ ? tr("As you predicted. ") : tr("Not as you predicted. ")) + outcome_;
}

void LessonPlayer::demonstrate() {
    if (!isStill()) {
        document_.learning().setPaused(false);
        document_.rewind(nullptr);
    }
    // Only a setting can be changed before the scene's own run has ended.
    isMoveOwed_ = !isStill() && option() == nullptr;
    if (!isMoveOwed_)
        document_.attempt([this] {
            makeMove(document_, timeline_, step().move);
            return QString();
        });
}

} // namespace fenceline::ui
