#include "ui/teach/lesson_panel.h"

#include "ui/document/document.h"
#include "ui/panels/option_editor.h"
#include "ui/teach/lesson_player.h"
#include "ui/theme.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QEvent>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>

namespace fenceline::ui {

namespace {

/// Its path, or nothing.
QString followingLesson(const Lesson& lesson) {
    const QStringList files = lessonFiles();
    return files.contains(lesson.path) ? files.value(files.indexOf(lesson.path) + 1) : QString();
}

} // namespace

LessonPanel::LessonPanel(Document& document, LessonPlayer& player, QWidget* parent)
    : QWidget(parent), document_(document), player_(player), title_(heading({}, this)),
      place_(quietLabel(this)), page_(new QScrollArea(this)), back_(new QPushButton(tr("Previous"), this)),
      demonstrate_(new QPushButton(tr("Show Me"), this)), next_(new QPushButton(tr("Next"), this)) {
    title_->setTextFormat(Qt::PlainText);
    title_->setWordWrap(true);
    QToolButton* close = textButton("end-lesson", tr("End the lesson"), this);
    close->setAccessibleName(close->toolTip());
    close->setIcon(themedIcon("close"));
    close->setAutoRaise(true);
    connect(close, &QToolButton::clicked, &player, &LessonPlayer::end);
    page_->setAccessibleName(tr("Lesson"));
    page_->setWidgetResizable(true);
    page_->setFrameShape(QFrame::NoFrame);
    page_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* top = new QHBoxLayout;
    top->addWidget(title_, 1);
    top->addWidget(close, 0, Qt::AlignTop);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 10, 8, 8);
    layout->setSpacing(4);
    layout->addLayout(top);
    layout->addWidget(place_);
    layout->addWidget(page_, 1);
    addButtons(*layout);
    connect(&player, &LessonPlayer::stepChanged, this, &LessonPanel::showStep);
    connect(&player, &LessonPlayer::progressChanged, this, &LessonPanel::showProgress);
}

void LessonPanel::addButtons(QVBoxLayout& layout) {
    back_->setShortcut(tr("PgUp"));
    back_->setToolTip(tr("The step before (Page Up)"));
    demonstrate_->setObjectName("show-me");
    demonstrate_->setShortcut(tr("F8"));
    demonstrate_->setToolTip(tr("Make the move for me (F8)"));
    next_->setObjectName("next-step");
    next_->setToolTip(tr("Go on (Page Down)"));
    connect(back_, &QPushButton::clicked, this, [this] { player_.goTo(player_.index() - 1); });
    connect(demonstrate_, &QPushButton::clicked, &player_, &LessonPlayer::demonstrate);
    connect(next_, &QPushButton::clicked, this, &LessonPanel::goOn);
    auto* row = new QHBoxLayout;
    for (QPushButton* button : {back_, demonstrate_, next_})
        row->addWidget(button);
    layout.addLayout(row);
}

void LessonPanel::goOn() {
    const Lesson& lesson = *player_.lesson();
    if (player_.index() + 1 < lesson.steps.size())
        return player_.goTo(player_.index() + 1);
    const QString following = followingLesson(lesson);
    if (following.isEmpty())
        return player_.end();
    document_.attempt([&] {
        player_.start(readLesson(following));
        return QString();
    });
}

void LessonPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) // The links have colours of their own.
        showStep();
}

QLabel* LessonPanel::addParagraph(QLayout& layout, const QString& text) {
    QLabel* label = plainLabel(layout.parentWidget());
    label->setTextFormat(Qt::RichText);
    label->setText(lessonHtml(text));
    label->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    label->setFocusPolicy(Qt::TabFocus);
    for (const auto signal : {&QLabel::linkHovered, &QLabel::linkActivated})
        connect(label, signal, this,
                [this](const QString& name) { document_.focus().spotlight(plotPartNamed(name)); });
    layout.addWidget(label);
    return label;
}

void LessonPanel::addGuesses(QLayout& layout) {
    guesses_ = new QButtonGroup(layout.parentWidget());
    for (const Remark& guess : player_.step().guesses) {
        auto* button = new QRadioButton(QString(guess.text).replace('&', "&&"), layout.parentWidget());
        const auto id = static_cast<int>(guesses_->buttons().size());
        button->setObjectName(QString("guess-%1").arg(id + 1));
        button->setFocusPolicy(Qt::TabFocus);
        button->setChecked(player_.guessed() == static_cast<std::size_t>(id));
        guesses_->addButton(button, id);
        layout.addWidget(button);
    }
    connect(guesses_, &QButtonGroup::idClicked, &player_, &LessonPlayer::guess);
}

void LessonPanel::showStep() {
    document_.focus().spotlight(std::nullopt);
    const Lesson* lesson = player_.lesson();
    if (!lesson)
        return;
    const LessonStep& step = player_.step();
    title_->setText(lesson->title);
    place_->setText(tr("Step %1 of %2").arg(player_.index() + 1).arg(lesson->steps.size()));
    back_->setEnabled(player_.index() > 0);
    const bool isLast = player_.index() + 1 == lesson->steps.size() && followingLesson(*lesson).isEmpty();
    next_->setText(isLast ? tr("Finish") : tr("Next"));
    next_->setShortcut(tr("PgDown")); // A new text resets it.

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(0, 4, 2, 0);
    layout->setSpacing(6);
    addParagraph(*layout, step.text);
    addParagraph(*layout, step.question)->setFont(boldened());
    addGuesses(*layout);
    task_ = new QWidget(content);
    layout->addWidget(task_);
    auto* task = new QVBoxLayout(task_);
    task->setContentsMargins({});
    addParagraph(*task, "▸ " + step.task);
    if (const OptionSpec* spec = player_.option()) {
        auto* control = new QWidget(task_);
        auto* grid = new QGridLayout(control);
        grid->setContentsMargins({});
        addOptionEditor(*grid, *spec, document_);
        task->addWidget(control);
    }
    const auto addAnswer = [&](const char* name, QPalette::ColorRole ground) {
        QLabel* label = addParagraph(*layout, {});
        label->setObjectName(name);
        label->setMargin(8);
        label->setBackgroundRole(ground);
        label->setForegroundRole(QPalette::Text);
        label->setAutoFillBackground(true);
        return label;
    };
    hint_ = addAnswer("hint", QPalette::Base);
    outcome_ = addAnswer("outcome", QPalette::ToolTipBase);
    layout->addStretch(1);
    page_->setWidget(content);
    showProgress();
}

void LessonPanel::showProgress() {
    demonstrate_->setEnabled(!player_.isSolved());
    task_->setVisible(player_.step().guesses.empty() || player_.guessed() ||
                      document_.undoStack().index() > 0 || player_.isSolved());
    for (QAbstractButton* guess : guesses_->buttons())
        guess->setEnabled(!player_.isSolved() || guess->isChecked());
    for (const auto& [label, text] : {std::pair{hint_, player_.hint()}, {outcome_, player_.outcome()}}) {
        if (label->isHidden() && !text.isEmpty())
            QTimer::singleShot(50, label, [this, label = label] { page_->ensureWidgetVisible(label, 0, 0); });
        label->setText(lessonHtml(text));
        label->setHidden(text.isEmpty());
    }
}

} // namespace fenceline::ui
