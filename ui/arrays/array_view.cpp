#include "ui/arrays/array_view.h"

#include "engine/export/solver.h"
#include "engine/model/law_text.h"
#include "engine/model/number.h"
#include "ui/actions.h"
#include "ui/arrays/array_grid.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/document/job.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/widgets/labels.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

namespace fenceline::ui {
namespace {

QString wordsFor(const Finding& finding) {
    constexpr qsizetype longest = 160;
    const QString text = finding.gloss.empty()
                             ? typeset(qt(expressionText(finding.law->overArrays()->phrase)))
                             : qt(oneLine(finding.gloss));
    return text.size() > longest ? text.left(longest) + "…" : text;
}

class ArrayView : public QWidget {
public:
    ArrayView(Document& document, QMenu& menu, QWidget* parent)
        : QWidget(parent), document_(document), row_(new QSpinBox(this)), verdict_(plainLabel(this)),
          caption_(quietLabel(this)), grid_(new ArrayGrid(this)) {
        setObjectName("array-view");
        row_->setObjectName("array-row");
        row_->setPrefix(tr("Row "));
        row_->setAccessibleName(tr("The row that is shown"));
        row_->setWrapping(true);
        row_->setKeyboardTracking(false);
        verdict_->setObjectName("array-verdict");
        caption_->setObjectName("array-caption");
        for (QLabel* label : {verdict_, caption_})
            label->setFixedHeight(2 * fontMetrics().height());
        verdict_->setAlignment(Qt::AlignTop);
        setFocusProxy(row_);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(10, 6, 10, 2);
        layout->setSpacing(4);
        layout->addLayout(makeBar(menu));
        layout->addWidget(verdict_);
        layout->addWidget(grid_, 1);
        layout->addWidget(caption_);

        connect(&document, &Document::dataChanged, this, &ArrayView::showData);
        connect(&document, &Document::resultChanged, this, [this] {
            solving_.reset();
            refresh();
        });
        for (const auto signal : {&Focus::linesChanged, &Focus::litChanged})
            connect(&document.focus(), signal, this, &ArrayView::refresh);
        connect(&document.focus(), &Focus::rowsChanged, this, [this] {
            if (const RowList& rows = document_.focus().rows(); !rows.empty())
                goTo(rows.front());
        });
        connect(row_, &QSpinBox::valueChanged, this, [this](int number) { goTo(number - 1); });
    }

private:
    QLayout* makeBar(QMenu& menu) {
        auto* bar = new QHBoxLayout;
        bar->addWidget(row_);
        const auto add = [&](const ActionSpec& spec, const std::function<void()>& act) {
            QAction* action = ui::addAction(menu, spec, [this, act] {
                document_.changeView([](ViewState& view) { view.showsArrays = true; });
                act();
            });
            action->setEnabled(false);
            bar->addWidget(actionButton(action, this));
            return action;
        };
        nextBad_ =
            add({"next-bad", tr("Next Ba&d Row"), "Shift+F8", tr("Show the next row that breaks a rule")},
                [this] {
                    const RowList& outside = document_.result()->outside;
                    const auto next = std::ranges::upper_bound(outside, row());
                    goTo(next == outside.end() ? outside.front() : *next);
                });
        bar->addStretch();
        solve_ = add(
            {"solve", tr("Another Sol&ution"), "F9", tr("Solve the rules over arrays that are switched on")},
            [this] { solve(); });
        reject_ = add({"reject-solution", tr("Re&ject It"), "Shift+F9",
                       tr("This solution must be refused. Learn again")},
                      [this] { rejectLastRow(document_, drawn_); });
        return bar;
    }

    std::size_t row() const { return std::max(row_->value(), 1) - 1; }

    void goTo(std::size_t row) {
        const QSignalBlocker quiet(row_);
        setDrawn(nullptr);
        row_->setValue(static_cast<int>(row + 1));
        refresh();
    }

    /// It comes before the first row.
    void setDrawn(std::shared_ptr<const Table> table) {
        const QSignalBlocker quiet(row_);
        drawn_ = std::move(table);
        row_->setMinimum(drawn_ ? 0 : 1);
        row_->setSpecialValueText(drawn_ ? tr("New solution") : QString());
        row_->setValue(drawn_ ? 0 : row_->value());
    }

    void showData() {
        const Data& shown = *document_.data();
        const QSignalBlocker quiet(row_);
        solving_.reset();
        setDrawn(nullptr);
        row_->setRange(1, static_cast<int>(shown.table->rows()));
        row_->setSuffix(tr(" of %L1").arg(shown.table->rows()));
        if (std::exchange(identity_, shown.source.identity) != shown.source.identity)
            row_->setValue(1);
        else if (!shown.marks.infeasible.empty() && shown.marks.infeasible.back() + 1 == shown.table->rows())
            row_->setValue(row_->maximum());
        grid_->setArrays(shown.study.part.table, shown.arrays);
    }

    void solve() {
        solving_ = std::make_unique<Job>(
            [this, result = document_.chosen(), shown = document_.state().data,
             seed = ++draws_]() -> Job::Ending {
                const DrawnSolution solution = drawSolution(result, shown->study.part, seed);
                return [this, isByMiniZinc = solution.isByMiniZinc,
                        table = std::make_shared<const Table>(withRow(*shown->table, solution.cells))] {
                    setDrawn(table);
                    isByMiniZinc_ = isByMiniZinc;
                    refresh();
                };
            },
            [this](const QString& message) {
                refresh();
                Q_EMIT document_.problem(message);
            });
        refresh();
    }

    bool isSolving() const { return solving_ && solving_->isRunning(); }

    void refresh() {
        const Data* shown = document_.data();
        const Result* result = shown != nullptr && !shown->arrays.empty() ? document_.result() : nullptr;
        nextBad_->setEnabled(result != nullptr && !result->outside.empty());
        solve_->setEnabled(result != nullptr && !isSolving());
        reject_->setEnabled(result != nullptr && drawn_ != nullptr);
        if (shown == nullptr || shown->arrays.empty())
            return;
        const CodedTable table(drawn_ ? drawn_ : shown->table);
        const std::size_t place = drawn_ ? table.rows() - 1 : row();
        ArrayGrid::Lit lit;
        QStringList broken;
        const Finding* pointed = nullptr;
        for (const Finding& finding : result ? std::span(result->laws) : std::span<const Finding>()) {
            const bool isLit = document_.focus().lit() == finding.id;
            if (finding.law->overArrays() == nullptr || (!isLit && !document_.isOn(finding.id)))
                continue;
            std::vector<SliceSight> sights = isLit || RowTests(*finding.law, table)({place}) == Truth::False
                                                 ? sightsOf(*finding.law->overArrays(), table, place)
                                                 : std::vector<SliceSight>();
            lit.laws.push_back(finding.law);
            if (isLit)
                std::tie(pointed, lit.rule, lit.colour) = std::tuple(&finding, sights, colours::selection());
            std::erase_if(sights, [](const SliceSight& sight) { return !sight.isBroken; });
            if (!sights.empty() && document_.isOn(finding.id))
                broken.append(wordsFor(finding));
            std::ranges::move(sights, std::back_inserter(lit.broken));
        }
        verdict_->setText(verdictOn(place, broken));
        caption_->setText(captionFor(pointed, lit.rule));
        grid_->showRow(table.table(), place, std::move(lit));
    }

    QString verdictOn(std::size_t place, const QStringList& broken) const {
        if (isSolving() || document_.result() == nullptr)
            return isSolving() ? tr("Solving…") : tr("Learning…");
        const QString breaks = tr("It breaks: %1.").arg(broken.join("; "));
        if (drawn_)
            return (isByMiniZinc_ ? tr("MiniZinc found this solution, which is no row of the table.")
                                  : tr("This solution was made by small changes to a row, as MiniZinc is not "
                                       "installed.")) +
                   ' ' + (broken.isEmpty() ? tr("Reject it if it could not occur.") : breaks);
        if (std::ranges::binary_search(document_.data()->marks.infeasible, place))
            return tr("You rejected this row.") + ' ' +
                   (broken.isEmpty() ? tr("No rule was found that excludes it. Type the missing one.")
                                     : breaks);
        return broken.isEmpty() ? tr("This row keeps every rule over its arrays.")
                                : tr("This row breaks: %1.").arg(broken.join("; "));
    }

    static QString captionFor(const Finding* pointed, std::span<const SliceSight> sights) {
        if (pointed == nullptr)
            return tr("Point at a rule to highlight its cells.");
        Extent values;
        for (const SliceSight& sight : sights)
            values = {std::min(values.min, sight.value.value_or(infinity)),
                      std::max(values.max, sight.value.value_or(-infinity))};
        const QString range =
            qt(numberText(values.min)) + (values.span() > 0 ? tr(" to ") + qt(numberText(values.max)) : "");
        return wordsFor(*pointed) + '.' + (values.span() >= 0 ? tr(" Here it is %1.").arg(range) : "");
    }

    Document& document_;
    QSpinBox* row_;
    QLabel* verdict_;
    QLabel* caption_;
    ArrayGrid* grid_;
    QAction* nextBad_ = nullptr;
    QAction* solve_ = nullptr;
    QAction* reject_ = nullptr;
    int identity_ = -1;
    std::shared_ptr<const Table> drawn_; ///< The table with a solution as its last row, while that is shown.
    bool isByMiniZinc_ = false;
    std::uint64_t draws_ = 0;
    std::unique_ptr<Job> solving_;
};

} // namespace

QWidget* arrayView(Document& document, QMenu& menu, QWidget* parent) {
    return new ArrayView(document, menu, parent);
}

} // namespace fenceline::ui
