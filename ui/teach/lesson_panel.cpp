#include "ui/teach/lesson_panel.h"

#include "ui/document/document.h"
#include "ui/panels/option_editor.h"
#include "ui/teach/lesson_player.h"
#include "ui/teach/measures.h"
#include "ui/theme.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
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

void LessonPanel::showStep() {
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
    layout->setSpacing(10);
    const auto addParagraph = [&](const QString& text) {
        QLabel* label = plainLabel(content);
        label->setText(text);
        layout->addWidget(label);
        return label;
    };
    addParagraph(step.text);
    addParagraph(step.question)->setFont(boldened());
    addParagraph("▸ " + step.task);
    control_ = new QWidget(content);
    auto* grid = new QGridLayout(control_);
    grid->setContentsMargins({});
    if (const OptionSpec* spec = player_.option())
        addOptionEditor(*grid, *spec, document_);
    layout->addWidget(control_);
    control_->setHidden(player_.option() == nullptr);
    outcome_ = addParagraph({});
    outcome_->setObjectName("outcome");
    outcome_->setMargin(8);
    outcome_->setBackgroundRole(QPalette::ToolTipBase);
    outcome_->setForegroundRole(QPalette::Text);
    outcome_->setAutoFillBackground(true);
    layout->addStretch(1);
    page_->setWidget(content);
    showProgress();
}

void LessonPanel::showProgress() {
    control_->setEnabled(player_.isReady());
    demonstrate_->setEnabled(player_.isReady() && !player_.isSolved());
    if (document_.isRewound() && !player_.isSolved()) // Looking back does not take an answer away.
        return;
    outcome_->setText(player_.isSolved() ? withMeasures(player_.step().outcome, document_) : QString());
    outcome_->setVisible(player_.isSolved());
    if (player_.isSolved())
        QTimer::singleShot(50, outcome_, [this] { page_->ensureWidgetVisible(outcome_, 0, 0); });
}

} // namespace fenceline::ui
