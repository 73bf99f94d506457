#include "ui/panels/optimum_panel.h"

#include "engine/io/report.h"
#include "engine/model/number.h"
#include "engine/model/parse.h"
#include "ui/actions.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/document/row_text.h"
#include "ui/panels/formula_edit.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTextBrowser>
#include <QToolButton>

namespace fenceline::ui {

OptimumPanel::OptimumPanel(Document& document, QMenu& menu, QWidget* parent)
    : QWidget(parent), document_(document), sense_(new QComboBox(this)),
      entry_(new FormulaEdit(
          document, "objective", [this](const std::string& text) { take(text); }, this)),
      nearest_(textButton("nearest-row", tr("Show the row that is most like the optimum"), this)),
      answer_(reportView("optimum", tr("Optimum"), this)), warning_(alertLabel(this)) {
    sense_->setObjectName("sense");
    sense_->setAccessibleName(tr("Maximise or minimise"));
    sense_->addItems({tr("Maximise"), tr("Minimise")});
    entry_->line().setAccessibleName(tr("Objective"));
    entry_->line().setPlaceholderText(tr("A column, or a sum such as a - 0.1*b; then Enter"));
    entry_->line().setToolTip(tr("It goes into every export. Enter on an empty line removes it."));
    nearest_->setText(tr("Nearest Row"));
    warning_->setObjectName("far");
    setFocusProxy(entry_);

    auto* top = new QHBoxLayout;
    top->addWidget(sense_, 0, Qt::AlignTop);
    top->addWidget(entry_, 1);
    top->addWidget(nearest_, 0, Qt::AlignTop);
    QAction* reject = ui::addAction(menu,
                                    {"reject", tr("&Reject Optimum"), "Shift+F6",
                                     tr("This point is not feasible: keep it outside, and optimise again")},
                                    [this] { addExample(document_, document_.solution()->point, false); });
    follow(reject, document,
           [this] { return document_.solution() != nullptr && !document_.solution()->point.empty(); });
    top->addWidget(actionButton(reject, this), 0, Qt::AlignTop);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 2);
    layout->setSpacing(4);
    layout->addLayout(top);
    layout->addWidget(warning_);
    layout->addWidget(answer_, 1);

    connect(sense_, &QComboBox::activated, entry_, &FormulaEdit::submit);
    connect(nearest_, &QToolButton::clicked, this, [this] {
        document_.focus().selectRows({document_.solution()->nearestRow.value_or(0)});
        Q_EMIT document_.focus().rowsWanted(RowFilter::All);
    });
    connect(&document, &Document::resultChanged, this, &OptimumPanel::showObjective);
    showSolution();
}

void OptimumPanel::take(const std::string& text) {
    const bool isBlank = qt(text).trimmed().isEmpty();
    setObjective(document_, isBlank ? std::nullopt
                                    : std::optional(parseObjective(document_.data()->points.names(), text,
                                                                   sense_->currentIndex() == 0)));
    // Undo should now undo the objective, not the typing.
    answer_->setFocus();
}

void OptimumPanel::showObjective() {
    const Points& points = document_.data()->points;
    const std::optional<Objective> objective = document_.state().edits.objectiveOn(points);
    const QString text = objective ? qt(objectiveText(*objective, points.names())) : QString();
    if (std::exchange(shown_, text) != text) {
        entry_->setText(text.section(' ', 1));
        sense_->setCurrentIndex(objective && !objective->maximises ? 1 : 0);
    }
    showSolution();
}

void OptimumPanel::showSolution() {
    const Solution* solution = document_.solution();
    const bool hasPoint = solution != nullptr && !solution->point.empty();
    nearest_->setEnabled(hasPoint && solution->nearestRow);
    warning_->setVisible(hasPoint && solution->isFar());
    if (hasPoint)
        warning_->setText(qt(remotenessWarning(*solution)));
    answer_->setHtml(solutionHtml());
}

QString OptimumPanel::solutionHtml() const {
    const Solution* solution = document_.solution();
    if (document_.isOptimising())
        return tr("Optimising…");
    if (!solution)
        return document_.state().edits.objective && document_.result() != nullptr
                   ? tr("The objective needs a column that is not chosen.")
                   : QString();
    switch (solution->status) {
    case Solution::Status::Unbounded:
        return tr("There is no optimum: no constraint that is switched on limits this objective.");
    case Solution::Status::Infeasible:
        return document_.result()->contradiction.empty()
                   ? tr("No point is feasible with whole numbers in the columns that hold only those.")
                   : tr("No point is feasible, as the constraints contradict one another.");
    case Solution::Status::Unsolved:
        return tr("No feasible point was found. Export the model to a solver that can search longer.");
    default: break;
    }
    const std::vector<std::string>& names = document_.data()->points.names();
    QStringList binding;
    for (const std::size_t id : solution->binding) {
        // Of a band, only the nearer end binds.
        Constraint side = document_.result()->find(id)->constraint;
        if (const double value = valueAt(side.form, solution->point); !side.isEquality())
            side = value - side.lower < side.upper - value ? Constraint{side.form, side.lower}
                                                           : Constraint{side.form, -infinity, side.upper};
        binding.append(typeset(qt(constraintText(side, names))).toHtmlEscaped());
    }
    const auto isOwnRange = [&](std::size_t id) {
        const Finding& finding = *document_.result()->find(id);
        return finding.kind == Kind::Range &&
               std::ranges::equal(
                   finding.constraint.form,
                   document_.state().edits.objectiveOn(document_.data()->points).value_or(Objective()).form,
                   {}, &Term::column, &Term::column);
    };
    const QString caveat = std::ranges::any_of(solution->binding, isOwnRange)
                               ? tr("<br>This is only the end of the column's own range: no relation between "
                                    "columns holds it back.")
                               : QString();
    return (tr("<b>%1 %2</b>, at the ★ in the plot: %3.<br><b>Binding there:</b> %4.") + caveat)
        .arg(solution->status == Solution::Status::Optimal ? tr("The optimum is")
                                                           : tr("The best found, without proof, is"),
             QString::number(solution->value, 'g', 10), pointText(document_, solution->point).toHtmlEscaped(),
             binding.isEmpty() ? tr("none exactly") : binding.join("; "));
}

} // namespace fenceline::ui
