#include "ui/panels/ask_panel.h"

#include "engine/study/question.h"
#include "ui/actions.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/document/row_text.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace fenceline::ui {

AskPanel::AskPanel(Document& document, QMenu& menu, QWidget* parent)
    : QWidget(parent), document_(document), question_(plainLabel(this)) {
    question_->setObjectName("question");
    question_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QLabel* hint = quietLabel(this);
    hint->setText(tr("Each answer becomes a row of the table, and the constraints follow it."));
    auto* buttons = new QHBoxLayout;
    const auto add = [&](const ActionSpec& spec, std::function<void()> act) {
        QAction* action = ui::addAction(menu, spec, std::move(act));
        follow(action, document, [this] { return document_.focus().question().has_value(); });
        buttons->addWidget(actionButton(action, this));
    };
    const auto answer = [this](bool isFeasible) {
        addExample(document_, document_.focus().question().value_or(Point()), isFeasible);
    };
    menu.addSeparator();
    ui::addAction(menu, {"ask-me", tr("As&k Me")}, [this] { Q_EMIT document_.focus().panelWanted("ask"); });
    add({"yes", tr("&Feasible"), "F6", tr("This point can occur")}, [answer] { answer(true); });
    add({"no", tr("&Not Feasible"), "F7", tr("This point must be outside")}, [answer] { answer(false); });
    add({"skip", tr("Ski&p"), "Shift+F7", tr("Ask about another point")}, [this] {
        ++skips_;
        propose();
    });
    buttons->addWidget(hint, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 6, 6, 4);
    layout->addLayout(buttons);
    layout->addWidget(question_, 1, Qt::AlignTop);
    connect(&document, &Document::resultChanged, this, &AskPanel::propose);
}

void AskPanel::showEvent(QShowEvent* /*event*/) {
    propose();
}

void AskPanel::hideEvent(QHideEvent* /*event*/) {
    document_.focus().setQuestion(std::nullopt);
}

void AskPanel::propose() {
    if (!isVisible())
        return;
    const Data* shown = document_.data();
    const bool isReady = document_.refined() != nullptr;
    const bool isTooWide = isReady && shown->points.width() > mostColumnsInSight;
    const std::optional<Point> point =
        isReady && !isTooWide
            ? nextQuestion(document_.constraints(), shown->points, shown->study.infeasible, skips_)
            : std::nullopt;
    document_.focus().setQuestion(point);
    if (point)
        question_->setText(
            tr("Is the point marked ? in the plot feasible?\n%1").arg(pointText(document_, *point)));
    else if (isTooWide)
        question_->setText(tr("A point of more than %1 columns is too long to judge. Choose fewer.")
                               .arg(mostColumnsInSight));
    else
        question_->setText(isReady ? tr("There is nothing left to ask about.")
                                   : tr("Questions come once Discover has a refined result."));
}

} // namespace fenceline::ui
