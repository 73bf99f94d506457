#include "ui/panels/optimum_panel.h"

#include "engine/export/export.h"
#include "engine/report/html.h"
#include "engine/solve/decision.h"
#include "engine/study/typed.h"
#include "ui/actions.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/panels/formula_edit.h"
#include "ui/panels/sweep_view.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QTextBrowser>
#include <QToolButton>

namespace fenceline::ui {
namespace {

void addLeeway(QComboBox& box, double leeway) {
    box.addItem(leeway == 0          ? QObject::tr("Among the rows")
                : std::isinf(leeway) ? QObject::tr("Anywhere allowed")
                                     : QObject::tr("Within %1 of the rows").arg(qt(leewayText(leeway))),
                qt(leewayText(leeway)));
}

} // namespace

OptimumPanel::OptimumPanel(Document& document, QMenu& menu, QWidget* parent)
    : QWidget(parent), document_(document), sense_(new QComboBox(this)),
      objective_(
          new FormulaEdit(document, "objective", std::bind_front(&OptimumPanel::takeObjective, this), this)),
      conditions_(new FormulaEdit(document, "conditions",
                                  std::bind_front(&OptimumPanel::takeConditions, this), this)),
      leeway_(new QComboBox(this)), answer_(reportView("optimum", tr("Optimum"), this)),
      below_(new QHBoxLayout) {
    sense_->setObjectName("sense");
    sense_->setAccessibleName(tr("Maximise or minimise"));
    sense_->addItems({tr("Maximise"), tr("Minimise")});
    objective_->line().setAccessibleName(tr("Objective"));
    objective_->line().setPlaceholderText(tr("A column, or a sum such as a - 0.1*b; then Enter"));
    objective_->line().setToolTip(tr("It goes into every export. Enter on an empty line removes it."));
    conditions_->offerLaws();
    conditions_->line().setAccessibleName(tr("Conditions"));
    conditions_->line().setPlaceholderText(tr("Conditions, such as a >= 40; b = 28; then Enter"));
    conditions_->line().setToolTip(tr("These are for the optimum alone. No row counts as breaking them."));
    leeway_->setObjectName("leeway");
    leeway_->setAccessibleName(tr("Leeway"));
    leeway_->setToolTip(tr("How far outside the rows the optimum may lie, as a share of each column's range. "
                           "Where only sharp limits hold it, it reaches their corner anyway."));
    for (const double leeway : {0.0, 0.01, 0.02, 0.05, 0.1, 0.25, infinity})
        addLeeway(*leeway_, leeway);
    answer_->document()->setDefaultStyleSheet(
        "p { margin: 2px 0 } .lead { font-weight: bold } table { margin: 6px 0 } "
        "th, td { padding: 1px 12px 1px 0; white-space: nowrap }");
    setFocusProxy(objective_);

    QAction* rows =
        ui::addAction(menu,
                      {"optimum-rows",
                       tr("Rows of the Optim&um"),
                       {},
                       tr("Show the rows that it blends, and the best real row")},
                      [this] {
                          RowList wanted;
                          for (const Share& share : document_.decision()->shares)
                              wanted.push_back(share.row);
                          if (const std::optional<std::size_t> best = document_.decision()->bestRow)
                              wanted.push_back(*best);
                          document_.focus().selectRows(unitedAll({&wanted, 1}));
                          Q_EMIT document_.focus().rowsWanted(RowFilter::Picked);
                      });
    QAction* reject =
        ui::addAction(menu,
                      {"reject", tr("&Reject Optimum"), "Shift+F6",
                       tr("This point is not feasible: keep it outside, and optimise again")},
                      [this] { addExample(document_, document_.decision()->solution.point, false); });
    const auto hasPoint = [this] {
        return document_.decision() != nullptr && document_.decision()->hasPoint();
    };
    follow(rows, document, hasPoint);
    follow(reject, document,
           [=, this] { return hasPoint() && document_.decision()->warrant != Warrant::Arrays; });
    rows->setIconText(tr("Its Rows"));
    reject->setIconText(tr("Reject"));

    auto* supposing = new QLabel(tr("supposing"), this);
    supposing->setMinimumHeight(sense_->sizeHint().height());
    auto* question = new QGridLayout;
    question->addWidget(sense_, 0, 0, Qt::AlignTop);
    question->addWidget(objective_, 0, 1);
    question->addWidget(leeway_, 0, 2, 1, 2, Qt::AlignTop);
    question->addWidget(supposing, 1, 0, Qt::AlignTop | Qt::AlignRight);
    question->addWidget(conditions_, 1, 1);
    for (int column = 2; QAction * action : {rows, reject}) {
        QToolButton* button = actionButton(action, this);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        question->addWidget(button, 1, column++, Qt::AlignTop);
    }
    question->setColumnStretch(1, 1);
    below_->addWidget(answer_, 5);
    below_->addWidget(sweepView(document, this), 3);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 2);
    layout->setSpacing(4);
    layout->addLayout(question);
    layout->addLayout(below_, 1);

    connect(sense_, &QComboBox::activated, objective_, &FormulaEdit::submit);
    connect(leeway_, &QComboBox::activated, this,
            [this] { setLeeway(document_, parseLeeway(leeway_->currentData().toString().toStdString())); });
    connect(&document, &Document::resultChanged, this, &OptimumPanel::showQuestion);
}

void OptimumPanel::resizeEvent(QResizeEvent* /*event*/) {
    below_->setDirection(3 * height() > 2 * width() ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void OptimumPanel::takeObjective(const std::string& text) {
    const bool isBlank = qt(text).trimmed().isEmpty();
    setObjective(document_, isBlank ? std::nullopt
                                    : std::optional(typedObjective(text, sense_->currentIndex() == 0,
                                                                   document_.data()->study)));
    // Undo should now undo the objective, not the typing.
    answer_->setFocus();
}

void OptimumPanel::takeConditions(const std::string& text) {
    setConditions(document_, typedConditions(text, document_.data()->study));
    answer_->setFocus();
}

void OptimumPanel::showQuestion() {
    const Data& shown = *document_.data();
    const Edits& edits = document_.state().edits;
    const std::optional<Objective> objective = edits.objectiveOn(shown.points);
    if (const QString text = objective ? qt(objectiveText(*objective, shown.points.names())) : QString();
        std::exchange(shownObjective_, text) != text) {
        objective_->setText(text.section(' ', 1));
        sense_->setCurrentIndex(objective && !objective->maximises ? 1 : 0);
    }
    if (const QString text = qt(conditionsText({.columns = shown.study.part.table->names(),
                                                .table = shown.study.part.table,
                                                .goal = {.supposed = edits.supposed}}));
        std::exchange(shownConditions_, text) != text)
        conditions_->setText(text);
    if (leeway_->findData(qt(leewayText(edits.leeway))) < 0)
        addLeeway(*leeway_, edits.leeway);
    leeway_->setCurrentIndex(leeway_->findData(qt(leewayText(edits.leeway))));
    answer_->setHtml(answerHtml());
}

QString OptimumPanel::answerHtml() const {
    if (document_.isOptimising())
        return tr("Optimising…");
    if (document_.decision() != nullptr)
        return qt(accountHtml(accountOf(document_.chosen())));
    if (!document_.state().edits.objective)
        return tr("Type what to make as large or as small as it can be. The ★ in the plot will show where "
                  "that is.");
    return document_.result() ? tr("The objective or a condition needs a column that is not chosen.")
                              : QString();
}

} // namespace fenceline::ui
